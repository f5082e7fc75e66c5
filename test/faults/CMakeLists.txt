# These tests define the OpenCL functions themselves, and a library that loads them would go round.
if(NOT CLRESAMPLE_LOAD_OPENCL)
  clresample_add_tests(faults clresample_objects ${CMAKE_DL_LIBS})
endif()
