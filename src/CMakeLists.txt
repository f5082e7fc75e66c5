# Tests link these objects to reach what the library does not export.
add_library(clresample_objects OBJECT)
clresample_target_defaults(clresample_objects)
target_include_directories(clresample_objects PUBLIC . ${PROJECT_SOURCE_DIR}/include)
target_include_directories(clresample_objects SYSTEM PUBLIC ${CLRESAMPLE_CLHPP_INCLUDE_DIR}
                           PRIVATE ${CLRESAMPLE_XXHASH_INCLUDE_DIR})
target_compile_definitions(clresample_objects PRIVATE CLRS_VERSION_TEXT="${PROJECT_VERSION}"
                           $<$<BOOL:${BUILD_SHARED_LIBS}>:CLRS_BUILDING_SHARED>)

foreach(part IN ITEMS api cache device ops platform sampling tensor)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${part}/*.cpp)
  target_sources(clresample_objects PRIVATE ${sources})
endforeach()
clresample_unite_by_folder(clresample_objects clresample_objects)

# The macros of windows.h must reach no other file.
set_source_files_properties(platform/windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(clresample $<TARGET_OBJECTS:clresample_objects>)
add_library(clresample::clresample ALIAS clresample)
set_target_properties(clresample PROPERTIES LINKER_LANGUAGE CXX VERSION ${PROJECT_VERSION}
                      SOVERSION 0)
target_include_directories(clresample PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

if(CLRESAMPLE_LOAD_OPENCL)
  include(${PROJECT_SOURCE_DIR}/tools/cmake/load_opencl.cmake)
  clresample_load_opencl(clresample_objects)
  foreach(target IN ITEMS clresample clresample_objects)
    target_include_directories(${target} SYSTEM PUBLIC $<BUILD_INTERFACE:${OpenCL_INCLUDE_DIR}>)
  endforeach()
else()
  target_link_libraries(clresample_objects PUBLIC OpenCL::OpenCL)
  target_link_libraries(clresample PUBLIC OpenCL::OpenCL)
endif()
target_link_libraries(clresample_objects PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
target_link_libraries(clresample PRIVATE Threads::Threads ${CMAKE_DL_LIBS})

get_target_property(library_type clresample TYPE)
if(library_type STREQUAL "STATIC_LIBRARY")
  # What a C linker does not add by itself.
  set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(REMOVE_ITEM cxx_runtime ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
  foreach(library IN LISTS cxx_runtime)
    target_link_libraries(clresample INTERFACE $<$<LINK_LANGUAGE:C>:${library}>)
  endforeach()
elseif(APPLE)
  target_link_options(clresample PRIVATE "LINKER:-exported_symbol,_clrs_*")
elseif(NOT WIN32)
  set(exports ${PROJECT_SOURCE_DIR}/tools/cmake/exports.map)
  target_link_options(clresample PRIVATE LINKER:--version-script=${exports} LINKER:--gc-sections)
  set_target_properties(clresample PROPERTIES LINK_DEPENDS ${exports})
endif()

if(CLRESAMPLE_INSTALL)
  include(${PROJECT_SOURCE_DIR}/tools/cmake/install.cmake)
endif()

if(CLRESAMPLE_BUILD_PLUGINS)
  add_subdirectory(plugins)
endif()
