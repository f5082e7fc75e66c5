# The library compiled again under sanitizers and linked to the tests' own objects, which saves
# compiling those again. Only `run` builds these, into asan/ and tsan/.
function(add_sanitized name sanitizers)
  set(flags -fsanitize=${sanitizers} -fno-sanitize-recover=all)
  # Read now, because generating a unity build adds its units to the list.
  get_target_property(sources clresample_objects SOURCES)
  add_library(objects_${name} OBJECT EXCLUDE_FROM_ALL ${sources})
  clresample_target_defaults(objects_${name})
  foreach(property IN ITEMS INCLUDE_DIRECTORIES COMPILE_DEFINITIONS)
    set_target_properties(objects_${name} PROPERTIES
                          ${property} $<TARGET_PROPERTY:clresample_objects,${property}>)
  endforeach()
  set_target_properties(objects_${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  clresample_unite_by_folder(objects_${name} clresample_objects)
  target_compile_options(objects_${name} PRIVATE ${flags} -O0 -g1 -w)
  target_compile_definitions(objects_${name} PRIVATE _GLIBCXX_ASSERTIONS)
  add_dependencies(objects_${name} clresample_kernels)

  add_custom_target(tests_${name})
  foreach(suite IN LISTS ARGN)
    set(program test_${suite}_${name})
    add_executable(${program} EXCLUDE_FROM_ALL $<TARGET_OBJECTS:objects_${name}>)
    # Of the copies of an inline function the linker keeps the first, so the tests come after.
    target_link_libraries(${program} PRIVATE $<TARGET_OBJECTS:test_${suite}> clresample_test_main
                          clresample_harness Threads::Threads ${CMAKE_DL_LIBS})
    target_link_options(${program} PRIVATE ${flags})
    set_target_properties(${program} PROPERTIES OUTPUT_NAME test_${suite} LINKER_LANGUAGE CXX
                          RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${name})
    add_dependencies(${program} test_${suite})
    add_dependencies(tests_${name} ${program})
  endforeach()
endfunction()

if(NOT CLRESAMPLE_LOAD_OPENCL)
  add_sanitized(asan address,undefined,float-cast-overflow api cache device faults ops sampling
                tensor tune)
  add_sanitized(tsan thread cache device ops)
endif()
