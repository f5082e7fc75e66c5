# These tests define some OpenCL functions themselves, and a library that loads them would go round.
if(NOT CLRESAMPLE_LOAD_OPENCL)
  clresample_add_tests(releases clresample_harness clresample::clresample ${CMAKE_DL_LIBS})
  set_target_properties(test_releases PROPERTIES ENABLE_EXPORTS ON CXX_VISIBILITY_PRESET default)
  target_compile_definitions(test_releases PRIVATE RELEASES="${CMAKE_CURRENT_SOURCE_DIR}")
endif()
