if(NOT EXISTS ${PROJECT_SOURCE_DIR}/src/ops)
  return()
endif()

clresample_add_tests(ops clresample_harness clresample::clresample)

# On a CPU device the tables run again with the kernels that a GPU gets.
add_test(NAME ops_gpu_class COMMAND test_ops "~[any-class]")
set(shared_cache CLRESAMPLE_CACHE_DIR=${PROJECT_BINARY_DIR}/test-kernels)
set_tests_properties(ops PROPERTIES ENVIRONMENT "${shared_cache}")
set_tests_properties(ops_gpu_class PROPERTIES
                     ENVIRONMENT "${shared_cache};CLRESAMPLE_DEVICE_CLASS=gpu")
