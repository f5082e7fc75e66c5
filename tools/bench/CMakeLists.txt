find_package(nlohmann_json REQUIRED)
find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)

foreach(file IN ITEMS workloads.tsv cliffs.tsv selftest.tsv copy.cl
                      baselines/bilinear.cl baselines/nearest.cl baselines/grid.cl)
  string(MAKE_C_IDENTIFIER ${file} variable)
  file(READ ${file} ${variable})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
endforeach()
configure_file(embedded.hpp.in generated/bench/embedded.hpp @ONLY)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(clresample_bench STATIC ${sources})
clresample_target_defaults(clresample_bench)
target_include_directories(clresample_bench PUBLIC .. PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(clresample_bench PUBLIC clresample::clresample clresample_reference
                      PRIVATE clresample_platform nlohmann_json::nlohmann_json Threads::Threads)
