# Sends the target's OpenCL calls to src/device/loader.cpp, under names that no host uses.
function(clresample_load_opencl target)
  set(calls_header ${PROJECT_SOURCE_DIR}/src/device/opencl_calls.hpp)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${calls_header})
  file(READ ${calls_header} text)
  string(REGEX MATCHALL "X\\(cl[A-Za-z]+" calls "${text}")
  list(TRANSFORM calls REPLACE "X\\((.+)" "\\1=clrs_loaded_\\1")
  target_compile_definitions(${target} PRIVATE CLRS_LOAD_OPENCL ${calls})
endfunction()
