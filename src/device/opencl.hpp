// The only place that includes CLHPP.
#pragma once

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120

// CLHPP's inline functions change with its settings. Under a namespace of our own they cannot be
// merged with those of a host that links this library statically.
#define cl clrs_cl
#include <CL/opencl.hpp>
#undef cl

namespace clrs {
namespace cl = ::clrs_cl;
}
