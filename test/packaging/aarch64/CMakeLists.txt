# The table tests and the first example for aarch64, where there is no OpenCL library to link.
cmake_minimum_required(VERSION 3.21)
project(aarch64 CXX)

file(REAL_PATH ../../.. root)
set(CLRESAMPLE_LOAD_OPENCL ON)
add_subdirectory(${root} clresample)

# Catch2 2 is one header, so the build machine's copy serves any target.
file(GLOB sources ${root}/test/sampling/*.cpp)
add_executable(test_sampling ${sources} ${root}/test/support/main.cpp)
clresample_target_defaults(test_sampling)
target_include_directories(test_sampling PRIVATE ${root}/test)
target_compile_definitions(test_sampling PRIVATE CATCH2_MAJOR=2)
target_compile_options(test_sampling PRIVATE -O0)
target_link_libraries(test_sampling PRIVATE clresample_objects)

add_executable(first_resize ${root}/docs/examples/first_resize.cpp)
clresample_target_defaults(first_resize)
target_link_libraries(first_resize PRIVATE clresample::clresample)
