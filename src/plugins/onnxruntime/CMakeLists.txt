# The plugin needs only the host's headers. conda-forge's CMake package names the wrong folder for
# them, so they are sought directly, under onnxruntime_ROOT or CMAKE_PREFIX_PATH.
find_path(onnxruntime_headers onnxruntime_ep_c_api.h NO_CACHE
          HINTS ${onnxruntime_ROOT} ENV onnxruntime_ROOT
          PATH_SUFFIXES include include/onnxruntime include/onnxruntime/core/session
                        onnxruntime onnxruntime/core/session)
if(NOT onnxruntime_headers)
  message(STATUS "ONNX Runtime plugin: not built (set onnxruntime_ROOT to where it is installed)")
  return()
endif()
file(STRINGS ${onnxruntime_headers}/onnxruntime_c_api.h api_line REGEX "^#define ORT_API_VERSION")
string(REGEX MATCH "[0-9]+" api_version "${api_line}")
if(api_version LESS 24)
  message(STATUS "ONNX Runtime plugin: not built (it needs 1.24, and ${onnxruntime_headers} has 1.${api_version})")
  return()
endif()
message(STATUS "ONNX Runtime plugin: built for ONNX Runtime 1.${api_version} and later")

add_library(onnxruntime_clresample MODULE attributes.cpp cpu_estimate.cpp factory.cpp inputs.cpp
            job.cpp kernel.cpp options.cpp provider.cpp resize.cpp roi_align.cpp sample.cpp)
clresample_plugin_defaults(onnxruntime_clresample)
target_include_directories(onnxruntime_clresample SYSTEM PRIVATE ${onnxruntime_headers})
target_link_libraries(onnxruntime_clresample PRIVATE clresample::clresample)

if(CLRESAMPLE_INSTALL)
  install(TARGETS onnxruntime_clresample LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
endif()
