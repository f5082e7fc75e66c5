// What kernels/lib/frame.cl needs to read a YUV frame.
#pragma once

#include "ops/launch/builder.hpp"

namespace clrs {

// Defines the reader's options, and for a YUV frame adds its table. The table's position is one of
// the options, so nothing that depends on sizes may come before it.
void add_frame_table(LaunchBuilder& builder, const clrs_tensor& source);

}  // namespace clrs
