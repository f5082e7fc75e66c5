# Every .cl file outside common/ is one program, compiled into the library as text.
file(GLOB programs CONFIGURE_DEPENDS *.cl cpu/*.cl)
file(GLOB headers CONFIGURE_DEPENDS common/* cpu/common/* parameters/*)
set(embed_script ${PROJECT_SOURCE_DIR}/tools/cmake/embed_kernel.cmake)

foreach(program IN LISTS programs)
  cmake_path(GET program STEM name)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}.bytes)
  add_custom_command(OUTPUT ${output} DEPENDS ${program} ${headers} ${embed_script} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DINPUT=${program} -DROOT=${CMAKE_CURRENT_SOURCE_DIR}
            -DOUTPUT=${output} -P ${embed_script})
  list(APPEND outputs ${output})
  string(APPEND arrays "constexpr char ${name}_text[] = {\n#include \"${name}.bytes\"\n};\n")
  string(APPEND entries "KernelSource{\"${name}\", {${name}_text, sizeof ${name}_text}},\n")
endforeach()

file(CONFIGURE OUTPUT kernel_sources.inc
     CONTENT "${arrays}constexpr std::array kernel_sources{\n${entries}};\n")
add_custom_target(clresample_kernels DEPENDS ${outputs})
add_dependencies(clresample_objects clresample_kernels)
target_include_directories(clresample_objects PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(clresample_objects SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
