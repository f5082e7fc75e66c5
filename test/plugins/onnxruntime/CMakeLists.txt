# A project of its own, which ./run configures. It takes the library ready-made from LIBRARY_BUILD.
cmake_minimum_required(VERSION 3.21)
project(clresample_onnxruntime_tests LANGUAGES CXX)

cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../..)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_INSTALL_LIBDIR lib)
set(CLRESAMPLE_INSTALL ON)
load_cache(${LIBRARY_BUILD} READ_WITH_PREFIX "" CLRESAMPLE_WARNINGS_AS_ERRORS)
include(${root}/tools/cmake/target_defaults.cmake)

add_library(clresample::clresample SHARED IMPORTED)
set_target_properties(clresample::clresample PROPERTIES
                      IMPORTED_LOCATION ${LIBRARY_BUILD}/lib/libclresample.so
                      INTERFACE_INCLUDE_DIRECTORIES ${root}/include)
add_subdirectory(${root}/src/plugins/onnxruntime plugin)

find_package(onnxruntime CONFIG REQUIRED)
add_executable(host host.cpp)
clresample_target_defaults(host)
target_include_directories(host SYSTEM PRIVATE ${onnxruntime_ROOT}/include/onnxruntime/core/session)
target_link_libraries(host PRIVATE onnxruntime::onnxruntime)
# conda-forge's build needs the newer libstdc++ that lies beside it.
target_link_directories(host PRIVATE ${onnxruntime_ROOT}/lib)
