clresample_add_tests(api clresample_harness clresample::clresample)
target_sources(test_api PRIVATE from_c.c)
set_target_properties(test_api PROPERTIES C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
