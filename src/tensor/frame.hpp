// Camera frames. Once checked, an RGB frame is an ordinary tensor that starts at an offset. A YUV
// frame has no strides, and `step_x` says which way each of its axes goes through the planes.
#pragma once

#include <clresample/clresample.h>

#include <array>

namespace clrs {

enum FrameWay { stays, next_frame, down, right, up, left };

inline bool is_frame(const clrs_tensor& tensor) {
    return tensor.pixel_format != CLRS_PIXELS_NONE;
}

inline bool is_yuv(const clrs_tensor& tensor) {
    return is_frame(tensor) && tensor.pixel_format < CLRS_PIXELS_RGBA;
}

// 1 where two rows share their chroma. Two columns always do.
int chroma_row_shift(const clrs_tensor& frame);

clrs_tensor describe_frame(clrs_pixel_format format, clrs_storage storage, int64_t width,
                           int64_t height, int64_t row_stride);

// The frame's part of checked_tensor.
clrs_tensor checked_frame(clrs_tensor frame, const char* name);

// The length of a YUV frame's axis that goes this way or the opposite one.
int64_t length_going(const clrs_tensor& frame, FrameWay way);

// Bytes in a plane of buffers, from the frame's first row or column to `index` along axis 2 or 3.
int64_t sample_offset(const clrs_tensor& frame, int axis, int plane, int64_t index);

// Y, U and V as ordinary tensors. An image is all of its rows.
std::array<clrs_tensor, 3> planes_of(const clrs_tensor& frame);

clrs_extent extent_of_frame(const clrs_tensor& frame);

}  // namespace clrs
