find_package(Catch2 REQUIRED)

# So that bin/ and lib/ can be copied to a machine with another device.
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)

add_library(clresample_test_main STATIC support/main.cpp)
clresample_target_defaults(clresample_test_main)
target_include_directories(clresample_test_main PUBLIC .)
target_link_libraries(clresample_test_main PUBLIC Catch2::Catch2)
target_compile_definitions(clresample_test_main PUBLIC CATCH2_MAJOR=${Catch2_VERSION_MAJOR})
# Catch2's macros are slow to optimise, and tests spend their time in the library.
target_compile_options(clresample_test_main PUBLIC -O0)

# One executable from the .cpp files of the current folder.
function(clresample_add_test_program name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test_${name} ${sources})
  clresample_target_defaults(test_${name})
  target_link_libraries(test_${name} PRIVATE clresample_test_main ${ARGN})
endfunction()

function(clresample_add_tests name)
  clresample_add_test_program(${name} ${ARGN})
  add_test(NAME ${name} COMMAND test_${name})
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(folder IN LISTS folders)
  cmake_path(GET folder PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
