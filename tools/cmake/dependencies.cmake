# What the library needs to build. Nothing is downloaded.

find_package(Threads REQUIRED)

if(CLRESAMPLE_LOAD_OPENCL AND NOT CLRESAMPLE_BUILD_TOOLS AND NOT CLRESAMPLE_BUILD_TESTS)
  find_path(OpenCL_INCLUDE_DIR NAMES CL/cl.h OpenCL/cl.h REQUIRED)
elseif(NOT TARGET OpenCL::OpenCL)
  find_package(OpenCL REQUIRED)
endif()

# Sought apart from OpenCL, whose headers may come from a GPU toolkit that lacks CLHPP.
find_path(CLRESAMPLE_CLHPP_INCLUDE_DIR CL/opencl.hpp HINTS ${OpenCL_INCLUDE_DIR} REQUIRED
          DOC "Holds CL/opencl.hpp (Debian: opencl-clhpp-headers)")
find_path(CLRESAMPLE_XXHASH_INCLUDE_DIR xxhash.h REQUIRED
          DOC "Holds xxhash.h, 0.8 or later (Debian: libxxhash-dev)")
