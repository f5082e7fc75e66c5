# A project that adopts clresample by ROUTE. This folder knows only C; cxx/ adds C++.
cmake_minimum_required(VERSION 3.21)
project(host C)

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

function(read_settings result)
  get_directory_property(options COMPILE_OPTIONS)
  get_directory_property(definitions COMPILE_DEFINITIONS)
  set(${result} ${options} ${definitions} ${CMAKE_BUILD_TYPE} ${BUILD_SHARED_LIBS}
      ${CMAKE_C_FLAGS} ${CMAKE_CXX_STANDARD} ${CMAKE_POSITION_INDEPENDENT_CODE}
      ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} PARENT_SCOPE)
endfunction()

read_settings(before)
if(ROUTE STREQUAL "find_package")
  # The first release: every later one must serve a project that asks for it.
  find_package(clresample 0.1 REQUIRED)
elseif(ROUTE STREQUAL "add_subdirectory")
  add_subdirectory(${FROM} clresample)
  get_directory_property(parts DIRECTORY ${FROM} SUBDIRECTORIES)
  if(NOT parts STREQUAL "${FROM}/src;${FROM}/kernels")
    message(FATAL_ERROR "As a subproject, clresample built more than the library: ${parts}")
  endif()
elseif(ROUTE STREQUAL "FetchContent")
  include(FetchContent)
  FetchContent_Declare(clresample GIT_REPOSITORY ${FROM} GIT_TAG main)
  FetchContent_MakeAvailable(clresample)
endif()
read_settings(after)

if(NOT before STREQUAL after)
  message(FATAL_ERROR "clresample changed its parent's settings from ${before} to ${after}")
endif()
foreach(property IN ITEMS COMPILE_OPTIONS COMPILE_DEFINITIONS LINK_OPTIONS)
  get_target_property(imposed clresample::clresample INTERFACE_${property})
  if(imposed)
    message(FATAL_ERROR "clresample imposes ${imposed} on its users")
  endif()
endforeach()

add_compile_definitions(CL_TARGET_OPENCL_VERSION=300)
add_compile_options(-Wall -Wextra -Wpedantic -Werror)
link_libraries(clresample::clresample)

add_executable(camera ${EXAMPLES}/camera.c)
add_subdirectory(cxx)
