if(TARGET clresample_bench)
  find_package(nlohmann_json REQUIRED)
  clresample_add_tests(bench clresample_bench clresample_harness nlohmann_json::nlohmann_json)
endif()
