# These tests define the OpenCL functions themselves, and a library that loads them would go round.
if(NOT CLRESAMPLE_LOAD_OPENCL)
  clresample_add_tests(faults clresample_objects ${CMAKE_DL_LIBS})
  target_sources(test_faults PRIVATE ${PROJECT_SOURCE_DIR}/docs/examples/shared_memory.c)
  target_include_directories(test_faults PRIVATE ${PROJECT_SOURCE_DIR}/docs/examples)
endif()
