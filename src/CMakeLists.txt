find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)

# Tests link these objects to reach what the library does not export.
add_library(clresample_objects OBJECT)
clresample_target_defaults(clresample_objects)
target_include_directories(clresample_objects PUBLIC . ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(clresample_objects PUBLIC OpenCL::OpenCL Threads::Threads)
target_compile_definitions(clresample_objects PRIVATE CLRS_VERSION_TEXT="${PROJECT_VERSION}"
                           $<$<BOOL:${BUILD_SHARED_LIBS}>:CLRS_BUILDING_SHARED>)

foreach(part IN ITEMS api cache device ops sampling tensor)
  file(GLOB sources CONFIGURE_DEPENDS ${part}/*.cpp)
  target_sources(clresample_objects PRIVATE ${sources})
endforeach()

add_library(clresample $<TARGET_OBJECTS:clresample_objects>)
add_library(clresample::clresample ALIAS clresample)
set_target_properties(clresample PROPERTIES LINKER_LANGUAGE CXX VERSION ${PROJECT_VERSION}
                      SOVERSION 0)
target_include_directories(clresample PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(clresample PUBLIC OpenCL::OpenCL PRIVATE Threads::Threads)

install(TARGETS clresample)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ TYPE INCLUDE)
