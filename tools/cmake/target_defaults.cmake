# Settings for the project's own targets. They are private, so a parent project's flags stay as
# they are.
function(clresample_target_defaults target)
  set_target_properties(${target} PROPERTIES
    CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON POSITION_INDEPENDENT_CODE ON)
  # Most of a file's compile time goes on CLHPP and the standard library, so files share it.
  if(NOT DEFINED CMAKE_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  endif()
  target_compile_definitions(${target} PRIVATE CL_TARGET_OPENCL_VERSION=120)
  if(WIN32)
    target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN _USE_MATH_DEFINES)
  elseif(CMAKE_SIZEOF_VOID_P EQUAL 4 AND NOT ANDROID)
    # Or glibc refuses large files, and folders whose entries have 64-bit numbers.
    target_compile_definitions(${target} PRIVATE _FILE_OFFSET_BITS=64)
  endif()
  if(NOT MSVC)
    # A fused multiply-add would move the pixel that a table picks.
    target_compile_options(${target} PRIVATE -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow
                           $<$<BOOL:${CLRESAMPLE_WARNINGS_AS_ERRORS}>:-Werror>)
  endif()
endfunction()

# A plugin exports what its folder's exports.map lists, and finds the library beside itself.
function(clresample_plugin_defaults target)
  clresample_target_defaults(${target})
  if(APPLE)
    set(origin @loader_path)
  else()
    set(origin $ORIGIN)
    # A host closes a plugin that declines or is unloaded, while the driver's threads live on.
    target_link_options(${target} PRIVATE LINKER:-z,nodelete
                        LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  endif()
  set_target_properties(${target} PROPERTIES INSTALL_RPATH ${origin})
endfunction()

# If `target` has a unity build of the sources of `origin`, it joins one folder at a time, so that
# two folders' private names cannot clash.
function(clresample_unite_by_folder target origin)
  get_target_property(sources ${origin} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER "${folder}" group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()
