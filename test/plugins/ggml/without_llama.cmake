# Only ggml is wanted, but it does not install without libllama, which takes minutes to compile.
cmake_language(DEFER CALL set_target_properties llama PROPERTIES SOURCES llama-io.cpp)
