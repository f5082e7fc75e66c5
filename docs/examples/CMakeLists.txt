# Builds the examples against an installed clresample:
#   cmake -S docs/examples -B build-examples && cmake --build build-examples
cmake_minimum_required(VERSION 3.21)
project(clresample_examples C CXX)

set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 17)
add_compile_definitions(CL_TARGET_OPENCL_VERSION=120)

find_package(clresample REQUIRED)
link_libraries(clresample::clresample)

add_executable(first_resize first_resize.cpp)
add_executable(camera camera.c)

find_package(Threads REQUIRED)
add_executable(app_life app_life.cpp)
target_link_libraries(app_life PRIVATE Threads::Threads)

find_package(OpenCL REQUIRED)
foreach(name IN ITEMS crops mnn_images)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE OpenCL::OpenCL)
endforeach()

if(UNIX AND NOT APPLE)
  add_library(shared_memory OBJECT shared_memory.c)
endif()

find_package(ggml CONFIG QUIET)
if(ggml_FOUND)
  add_executable(ggml_backend ggml_backend.c)
  target_include_directories(ggml_backend SYSTEM PRIVATE ${GGML_INCLUDE_DIR})
  target_link_libraries(ggml_backend PRIVATE ggml::ggml-base OpenCL::OpenCL)
endif()

# Debian's libopencv-core-dev is enough, though it has no CMake package.
find_path(OPENCV_INCLUDE_DIR opencv2/core/ocl.hpp PATH_SUFFIXES opencv4 opencv5)
find_library(OPENCV_CORE opencv_core)
if(OPENCV_INCLUDE_DIR AND OPENCV_CORE)
  add_executable(opencv_umat opencv_umat.cpp)
  target_include_directories(opencv_umat SYSTEM PRIVATE ${OPENCV_INCLUDE_DIR})
  target_link_libraries(opencv_umat PRIVATE ${OPENCV_CORE})
else()
  message(STATUS "OpenCV was not found, so opencv_umat is not built")
endif()
