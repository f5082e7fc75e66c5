# A project of its own, which ./run configures once for each ggml. It takes the library and the
# tests' common parts ready-made from LIBRARY_BUILD.
cmake_minimum_required(VERSION 3.21)
project(clresample_ggml_tests LANGUAGES C CXX)

cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../..)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
load_cache(${LIBRARY_BUILD} READ_WITH_PREFIX "" CLRESAMPLE_WARNINGS_AS_ERRORS)
include(${root}/tools/cmake/target_defaults.cmake)
find_package(Catch2 REQUIRED)
find_package(OpenCL REQUIRED)
find_package(ggml CONFIG REQUIRED)

add_library(clresample::clresample SHARED IMPORTED)
set_target_properties(clresample::clresample PROPERTIES
                      IMPORTED_LOCATION ${LIBRARY_BUILD}/lib/libclresample.so
                      INTERFACE_INCLUDE_DIRECTORIES ${root}/include)
add_subdirectory(${root}/src/plugins/ggml plugin)

add_library(support STATIC support/graph.cpp support/plugin.cpp)
clresample_target_defaults(support)
target_include_directories(support PUBLIC . ${root}/src/plugins/ggml)
target_compile_definitions(support PRIVATE PLUGIN_PATH="$<TARGET_FILE:ggml-clresample>")
target_link_libraries(support PUBLIC ggml::ggml)
add_dependencies(support ggml-clresample)

add_executable(tests backend_test.cpp custom_nodes_test.cpp upscale_test.cpp support/driver.cpp)
clresample_target_defaults(tests)
# The library must see the OpenCL functions of driver.cpp.
set_target_properties(tests PROPERTIES ENABLE_EXPORTS ON CXX_VISIBILITY_PRESET default)
target_include_directories(tests PRIVATE ${root}/test ${root}/tools)
target_compile_definitions(tests PRIVATE CATCH2_MAJOR=${Catch2_VERSION_MAJOR})
target_compile_options(tests PRIVATE -O0)
target_link_libraries(tests PRIVATE support ${LIBRARY_BUILD}/test/libclresample_test_main.a
                      ${LIBRARY_BUILD}/tools/reference/libclresample_reference.a Catch2::Catch2
                      clresample::clresample OpenCL::OpenCL ${CMAKE_DL_LIBS})

add_executable(host programs/host.cpp)
clresample_target_defaults(host)
target_link_libraries(host PRIVATE ggml::ggml)

add_library(impostor MODULE programs/impostor.c)
target_include_directories(impostor SYSTEM PRIVATE ${GGML_INCLUDE_DIR})
target_compile_definitions(impostor PRIVATE CLAIMED_VERSION="${GGML_VERSION}"
                           CLAIMED_COMMIT="${GGML_BUILD_COMMIT}")

add_executable(example programs/example.c)
clresample_target_defaults(example)
set_target_properties(example PROPERTIES C_STANDARD 99)
target_link_libraries(example PRIVATE ggml-clresample ggml::ggml-base)

add_executable(ggml_backend ${root}/docs/examples/ggml_backend.c)
clresample_target_defaults(ggml_backend)
set_target_properties(ggml_backend PROPERTIES C_STANDARD 99)
target_include_directories(ggml_backend SYSTEM PRIVATE ${GGML_INCLUDE_DIR})
target_link_libraries(ggml_backend PRIVATE clresample::clresample ggml::ggml-base OpenCL::OpenCL)

add_executable(benchmark programs/benchmark.cpp)
clresample_target_defaults(benchmark)
target_include_directories(benchmark PRIVATE ${root}/tools/bench)
target_link_libraries(benchmark PRIVATE support)
