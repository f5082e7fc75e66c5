# Installs the library with its CMake package and pkg-config file. The installed tree can be moved.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/clresample)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/package)

install(TARGETS clresample EXPORT clresample-targets)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ TYPE INCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/clresample)

install(EXPORT clresample-targets NAMESPACE clresample:: DESTINATION ${package_dir})
configure_file(${CMAKE_CURRENT_LIST_DIR}/clresample-config.cmake.in
               ${generated}/clresample-config.cmake @ONLY)
# The API only grows, so a newer release serves any older request.
write_basic_package_version_file(${generated}/clresample-config-version.cmake
                                 COMPATIBILITY AnyNewerVersion)
install(FILES ${generated}/clresample-config.cmake ${generated}/clresample-config-version.cmake
        DESTINATION ${package_dir})

file(RELATIVE_PATH prefix_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
cmake_path(APPEND pc_libdir "\${prefix}" ${CMAKE_INSTALL_LIBDIR})
cmake_path(APPEND pc_includedir "\${prefix}" ${CMAKE_INSTALL_INCLUDEDIR})
set(pc_libraries clresample)
if(NOT CLRESAMPLE_LOAD_OPENCL)
  list(APPEND pc_libraries OpenCL)
endif()
if(library_type STREQUAL "STATIC_LIBRARY")
  list(APPEND pc_libraries ${cxx_runtime} ${CMAKE_DL_LIBS} ${CMAKE_THREAD_LIBS_INIT})
endif()
list(TRANSFORM pc_libraries PREPEND -l REGEX "^[^-/]")
list(JOIN pc_libraries " " pc_libraries)
configure_file(${CMAKE_CURRENT_LIST_DIR}/clresample.pc.in ${generated}/clresample.pc @ONLY)
install(FILES ${generated}/clresample.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
