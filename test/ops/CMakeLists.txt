clresample_add_test_program(ops clresample_harness clresample::clresample)

file(GLOB_RECURSE files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/kernels/*.cl)
foreach(file IN LISTS files)
  file(STRINGS ${file} lines REGEX "^KERNEL ")
  list(APPEND kernels ${lines})
endforeach()
list(TRANSFORM kernels REPLACE "KERNEL ([a-z_]+).*" "\"\\1\"")
list(JOIN kernels "," kernels)
target_compile_definitions(test_ops PRIVATE KERNEL_NAMES=${kernels})

# PoCL takes about twice as long if it optimises a GPU's kernel.
set(unoptimised POCL_EXTRA_BUILD_FLAGS=-cl-opt-disable POCL_WORK_GROUP_METHOD=loops)

# Each part runs again with the kernels that a GPU gets: not at the same time, as they share many.
# tools/check leaves those runs to CI. Most of their random requests cost a compile, so they draw half.
function(add_part name tags)
  add_test(NAME ${name} COMMAND test_ops "${tags}~[gpu]~[.]")
  add_test(NAME ${name}_gpu_class COMMAND test_ops "${tags}~[.]~[any-class]")
  set_tests_properties(${name} ${name}_gpu_class PROPERTIES
                       ENVIRONMENT "${quick_compiles}" RESOURCE_LOCK ${name} COST 100)
  set_property(TEST ${name}_gpu_class APPEND PROPERTY ENVIRONMENT CLRESAMPLE_DEVICE_CLASS=gpu
               CLRESAMPLE_TEST_CASES=100 ${unoptimised})
  set_property(TEST ${name}_gpu_class PROPERTY LABELS gpu_class)
endfunction()

# The plain tier takes the random requests, which draw every preset, type and storage.
add_test(NAME ops_plain COMMAND test_ops "[property]~[.]")
set_tests_properties(ops_plain PROPERTIES ENVIRONMENT "${quick_compiles};CLRESAMPLE_TIER=plain")

add_test(NAME ops_gpu COMMAND test_ops "[gpu]~[.]")
set_tests_properties(ops_gpu PROPERTIES ENVIRONMENT "${quick_compiles};${unoptimised}" COST 100)

add_part(ops_resize [resize])
add_part(ops_sample [sample]~[resize])
add_part(ops_other ~[resize]~[sample])
