# A .cl file that defines a KERNEL is one program. Each file is compiled into the library as text,
# once, and src/ops/launch/program_text.cpp puts programs together.
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cl *.h)
set(embed_script ${PROJECT_SOURCE_DIR}/tools/cmake/embed_kernel.cmake)

foreach(path IN LISTS files)
  string(MAKE_C_IDENTIFIER ${path} name)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}.bytes)
  add_custom_command(OUTPUT ${output} DEPENDS ${path} ${embed_script} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DINPUT=${CMAKE_CURRENT_SOURCE_DIR}/${path} -DOUTPUT=${output}
            -P ${embed_script})
  list(APPEND outputs ${output})
  string(APPEND arrays "constexpr char ${name}_text[] = {\n#include \"${name}.bytes\"\n};\n")
  string(APPEND entries "KernelFile{\"${path}\", {${name}_text, sizeof ${name}_text}},\n")
endforeach()

file(CONFIGURE OUTPUT kernel_files.inc
     CONTENT "${arrays}constexpr std::array kernel_files{\n${entries}};\n")
add_custom_target(clresample_kernels DEPENDS ${outputs})
add_dependencies(clresample_objects clresample_kernels)
target_include_directories(clresample_objects PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(clresample_objects SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
