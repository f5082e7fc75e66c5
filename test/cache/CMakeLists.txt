clresample_add_tests(cache clresample_objects)

add_executable(cache_worker worker/main.cpp)
clresample_target_defaults(cache_worker)
target_include_directories(cache_worker PRIVATE ..)
target_link_libraries(cache_worker PRIVATE clresample_objects)

add_dependencies(test_cache cache_worker)
target_compile_definitions(test_cache PRIVATE CACHE_WORKER="$<TARGET_FILE:cache_worker>")
