add_library(clresample_bench INTERFACE)
target_include_directories(clresample_bench INTERFACE ..)
target_link_libraries(clresample_bench INTERFACE clresample::clresample)
