if(NOT EXISTS ${PROJECT_SOURCE_DIR}/src/ops)
  return()
endif()

clresample_add_tests(tensor clresample_harness clresample::clresample)
