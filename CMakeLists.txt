cmake_minimum_required(VERSION 3.21)

file(STRINGS include/clresample/clresample.h version_lines REGEX "^#define CLRS_VERSION_")
string(REGEX MATCHALL "[0-9]+" version_parts "${version_lines}")
list(JOIN version_parts "." version)
project(clresample VERSION ${version} LANGUAGES C CXX
        DESCRIPTION "Resize and sample tensors with OpenCL")

option(CLRESAMPLE_BUILD_TOOLS "Build the command line" ${PROJECT_IS_TOP_LEVEL})
option(CLRESAMPLE_BUILD_TESTS "Build the tests" OFF)
option(CLRESAMPLE_WARNINGS_AS_ERRORS "Fail on compiler warnings" OFF)

if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_SHARED_LIBS "Build a shared library" ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
endif()

include(GNUInstallDirs)
include(tools/cmake/target_defaults.cmake)

add_subdirectory(src)
if(CLRESAMPLE_BUILD_TOOLS)
  add_subdirectory(tools)
endif()
if(CLRESAMPLE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
