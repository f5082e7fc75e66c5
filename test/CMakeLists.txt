find_package(Catch2 REQUIRED)

# So that bin/ and lib/ can be copied to a machine with another device.
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)

add_library(clresample_test_main STATIC support/main.cpp)
clresample_target_defaults(clresample_test_main)
target_include_directories(clresample_test_main PUBLIC .)
target_link_libraries(clresample_test_main PUBLIC Catch2::Catch2 clresample_platform)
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

# Nearly all of the time goes on compiling kernels, so the tests share a cache. Told not to
# specialise on the work-group size, PoCL compiles a kernel once and not three times.
set(quick_compiles CLRESAMPLE_CACHE_DIR=${PROJECT_BINARY_DIR}/test-kernels
    POCL_WORK_GROUP_SPECIALIZATION=0)

function(clresample_add_tests name)
  clresample_add_test_program(${name} ${ARGN})
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${quick_compiles}")
endfunction()

# Runs some of a program's tests again in 1 GB of address space, which a sanitizer would exceed.
function(clresample_add_capped_tests name spec)
  if(NOT CMAKE_CXX_FLAGS MATCHES "sanitize")
    add_test(NAME ${name}_in_1_gb COMMAND sh -c "ulimit -v 1000000 && exec \"$@\"" sh
             $<TARGET_FILE:test_${name}> ${spec})
    set_tests_properties(${name}_in_1_gb PROPERTIES FAIL_REGULAR_EXPRESSION "No test")
  endif()
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(folder IN LISTS folders)
  cmake_path(GET folder PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
