clresample_add_tests(cache clresample_objects)
# These tests are about what the driver compiles when it is left alone.
set_tests_properties(cache PROPERTIES ENVIRONMENT "" COST 50)

if(WIN32)
  set_source_files_properties(process.cpp windows_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()

add_executable(cache_worker worker/main.cpp)
clresample_target_defaults(cache_worker)
target_include_directories(cache_worker PRIVATE ..)
target_compile_options(cache_worker PRIVATE -O0)
target_link_libraries(cache_worker PRIVATE clresample_objects clresample_platform)

add_dependencies(test_cache cache_worker)
