find_package(ggml CONFIG QUIET)
# private_abi.hpp holds for these releases. To add one, compare it with that ggml's tables.
if(GGML_VERSION VERSION_GREATER_EQUAL 0.9.11 AND GGML_VERSION VERSION_LESS_EQUAL 0.21.0)
  set(api_version 2)
elseif(GGML_VERSION VERSION_EQUAL 1.0.0)
  set(api_version 3)
else()
  set(api_version "")
endif()

if(NOT ggml_FOUND)
  message(STATUS "ggml plugin: not built (set ggml_ROOT to where ggml or llama.cpp is installed)")
  return()
elseif(NOT api_version)
  message(STATUS "ggml plugin: not built (it knows ggml 0.9.11 to 0.21.0 and 1.0.0, "
                 "and ${ggml_DIR} has ${GGML_VERSION})")
  return()
elseif(NOT GGML_SHARED_LIB)
  message(STATUS "ggml plugin: not built (the ggml in ${ggml_DIR} is not a shared library)")
  return()
endif()
message(STATUS "ggml plugin: built for ggml ${GGML_VERSION} (${GGML_BUILD_COMMIT})")

# The version does not tell the two backend tables apart, but this came with the longer one.
file(STRINGS ${GGML_INCLUDE_DIR}/ggml-backend.h declared REGEX ggml_backend_tensor_set_2d_async)
string(COMPARE NOTEQUAL "${declared}" "" has_2d_copies)

find_package(OpenCL REQUIRED)
add_library(ggml-clresample SHARED backend.cpp custom_nodes.cpp engine.cpp host.cpp node.cpp
            registry.cpp saving.cpp)
clresample_plugin_defaults(ggml-clresample)
target_compile_definitions(ggml-clresample PRIVATE CLRS_GGML_VERSION="${GGML_VERSION}"
                           CLRS_GGML_COMMIT="${GGML_BUILD_COMMIT}"
                           CLRS_GGML_HAS_2D_COPIES=${has_2d_copies}
                           CLRS_GGML_API_VERSION=${api_version})
target_include_directories(ggml-clresample INTERFACE .)
target_include_directories(ggml-clresample SYSTEM PUBLIC ${GGML_INCLUDE_DIR})
target_link_libraries(ggml-clresample PRIVATE clresample::clresample ggml::ggml-base OpenCL::OpenCL)

set_target_properties(ggml-clresample PROPERTIES PUBLIC_HEADER ggml-clresample.h)
if(CLRESAMPLE_INSTALL)
  install(TARGETS ggml-clresample)
endif()
