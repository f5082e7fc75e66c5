#include "tensor/frame.hpp"

#include "common/failure.hpp"
#include "tensor/image_format.hpp"
#include "tensor/layout.hpp"
#include "tensor/tensor.hpp"

namespace clrs {
namespace {

enum class Packing { planar, interleaved_chroma, interleaved };

struct PixelFormat {
    const char* name;
    clrs_type type;
    Packing packing;
    int pixel_samples;  // in the first plane
    int chroma_row_shift;
    // The place of Y, U and V among the samples or planes that they alternate with; or of R.
    std::array<int, 3> places;
};

// In the order of clrs_pixel_format.
constexpr std::array<PixelFormat, 9> pixel_formats{{
    {"NV12", CLRS_U8, Packing::interleaved_chroma, 1, 1, {0, 0, 1}},
    {"NV21", CLRS_U8, Packing::interleaved_chroma, 1, 1, {0, 1, 0}},
    {"I420", CLRS_U8, Packing::planar, 1, 1, {0, 0, 1}},
    {"YV12", CLRS_U8, Packing::planar, 1, 1, {0, 1, 0}},
    {"YUYV", CLRS_U8, Packing::interleaved, 2, 0, {0, 1, 3}},
    {"UYVY", CLRS_U8, Packing::interleaved, 2, 0, {1, 0, 2}},
    {"P010", CLRS_U16, Packing::interleaved_chroma, 1, 1, {0, 0, 1}},
    {"RGBA", CLRS_U8, Packing::interleaved, 4, 0, {0}},
    {"BGRA", CLRS_U8, Packing::interleaved, 4, 0, {2}},
}};

constexpr int64_t longest_side = 1 << 20;

const PixelFormat& pixel_format(clrs_pixel_format format) {
    require(format >= 1 && format <= static_cast<int>(pixel_formats.size()), "the pixel format is ",
            format, ", which is no clrs_pixel_format of a frame");
    return pixel_formats[format - 1];
}

void check_size(int64_t width, int64_t height) {
    require(width > 0 && height > 0, "the frame is ", width, "x", height, ", and has no pixels");
    if (std::max(width, height) > longest_side) {
        fail(CLRS_OVER_LIMIT, "the frame is ", width, "x", height, "; the limit for a side is ",
             longest_side);
    }
}

int64_t halved(int64_t length, int shift = 1) {
    return (length + shift) >> shift;
}

void lay_out_chroma(clrs_tensor& frame, const PixelFormat& format) {
    const int64_t sample = element_size(frame);
    const clrs_plane& luma = frame.planes[0];
    const int64_t rows = halved(frame.shape[2]);
    const int64_t start = is_image(frame) ? 0 : luma.batch_stride;
    clrs_plane chroma{0, 4 * sample, luma.row_stride, luma.batch_stride};
    int64_t spacing = sample;
    if (format.packing == Packing::interleaved_chroma) {
        const int64_t row_stride = std::max(luma.row_stride, 2 * sample * halved(frame.shape[3]));
        chroma = {start, 2 * sample, row_stride, rows * row_stride};
    } else if (format.packing == Packing::planar) {
        chroma = {start, sample, halved(luma.row_stride), rows * halved(luma.row_stride)};
        spacing = is_image(frame) ? 0 : chroma.batch_stride;
    }
    for (const int plane : {1, 2}) {
        frame.planes[plane] = chroma;
        frame.planes[plane].offset += format.places[plane] * spacing;
    }
    if (!is_image(frame)) {
        const int64_t planes = format.packing == Packing::planar ? 2 : 1;
        for (clrs_plane& plane : frame.planes) {
            plane.batch_stride = chroma.offset + planes * chroma.batch_stride;
        }
    }
}

void check_plane(const clrs_tensor& frame, int index, int64_t row_bytes, const char* name) {
    const clrs_plane& plane = frame.planes[index];
    const auto expect = [&](bool holds, const char* field, int64_t value, const auto&... need) {
        require(holds, name, ".planes[", index, "].", field, " is ", value, "; it must be ",
                need...);
    };
    const int64_t sample = element_size(frame);
    for (const auto& [field, value] : {std::pair{"offset", plane.offset},
                                       {"pixel_stride", plane.pixel_stride},
                                       {"row_stride", plane.row_stride},
                                       {"batch_stride", plane.batch_stride}}) {
        expect(value >= 0 && value <= max_tensor_bytes / 64 && value % sample == 0, field, value,
               "0 to 2^42, and a multiple of the sample's size ", sample);
    }
    expect(plane.pixel_stride > 0, "pixel_stride", plane.pixel_stride, "positive");
    const int64_t width = index == 0 ? frame.shape[3] : halved(frame.shape[3]);
    expect(!is_image(frame) || plane.offset < plane.row_stride, "offset", plane.offset,
           "within the image's first row; bind at an origin instead");
    row_bytes += (width - 1) * plane.pixel_stride + (is_image(frame) ? plane.offset : 0);
    expect(plane.row_stride >= row_bytes, "row_stride", plane.row_stride, "at least the ",
           row_bytes, " bytes of a row");
    if (is_image(frame)) {
        const int64_t texel = std::min(plane.pixel_stride, 2 * sample);
        expect(plane.pixel_stride % texel == 0, "pixel_stride", plane.pixel_stride, "whole texels");
        expect(plane.row_stride % texel == 0, "row_stride", plane.row_stride, "whole texels");
        expect(plane.batch_stride % plane.row_stride == 0, "batch_stride", plane.batch_stride,
               "whole rows");
    }
}

void check_colours(const clrs_tensor& frame, const char* name) {
    require(frame.yuv_matrix >= CLRS_YUV_BT601 && frame.yuv_matrix <= CLRS_YUV_BT2020, name,
            ".yuv_matrix is ", frame.yuv_matrix, ", which is no clrs_yuv_matrix");
    require(frame.yuv_arithmetic >= CLRS_YUV_EXACT && frame.yuv_arithmetic <= CLRS_YUV_LIBYUV, name,
            ".yuv_arithmetic is ", frame.yuv_arithmetic, ", which is no clrs_yuv_arithmetic");
    if (frame.yuv_arithmetic != CLRS_YUV_EXACT && frame.type != CLRS_U8) {
        fail(CLRS_UNSUPPORTED, "P010 takes exact YUV arithmetic, not OpenCV's or libyuv's");
    }
    if (frame.yuv_arithmetic == CLRS_YUV_OPENCV &&
        (frame.yuv_matrix != CLRS_YUV_BT601 || frame.yuv_full_range != 0)) {
        fail(CLRS_UNSUPPORTED, "OpenCV's YUV arithmetic has only BT.601 in limited range; exact ",
             "arithmetic and libyuv's have the others");
    }
}

clrs_tensor rgb_tensor(clrs_tensor frame, const PixelFormat& format, const char* name) {
    clrs_plane& plane = frame.planes[0];
    check_plane(frame, 0, 3, name);
    if (!is_image(frame)) {
        const std::array<int64_t, 4> strides{plane.batch_stride, format.places[0] == 0 ? 1 : -1,
                                             plane.row_stride, plane.pixel_stride};
        std::copy(strides.begin(), strides.end(), frame.strides);
        plane.offset += format.places[0];
        return frame;
    }
    if (format.places[0] != 0) {
        fail(CLRS_UNSUPPORTED, "describe a BGRA image as RGBA, and give a channel_order");
    }
    require(plane.offset == 0 && plane.pixel_stride == 4 && plane.row_stride == 4 * frame.shape[3],
            "an RGBA image has no offset and no padding, but ", name, " has a row stride of ",
            plane.row_stride, " bytes for ", frame.shape[3], " pixels");
    frame.packed_axis = 1;
    frame.lanes = 4;
    frame.step_y[0] = plane.batch_stride / plane.row_stride;
    frame.step_y[2] = frame.step_x[3] = 1;
    return frame;
}

clrs_tensor plane_tensor(const clrs_tensor& frame, int index) {
    const clrs_plane& plane = frame.planes[index];
    const int64_t sample = element_size(frame);
    const int shift = index == 0 ? 0 : 1;
    const std::array<int64_t, 4> shape{
        frame.shape[0], 1, halved(length_going(frame, down), shift & chroma_row_shift(frame)),
        halved(length_going(frame, right), shift)};
    clrs_tensor tensor = describe_tensor(frame.type, CLRS_LAYOUT_NCHW, 4, shape.data());
    if (is_image(frame)) {
        tensor.storage = CLRS_IMAGE2D;
        tensor.packed_axis = 1;
        tensor.lanes = plane.pixel_stride == sample ? 1 : 2;
        tensor.image_format = {cl_channel_order(tensor.lanes == 1 ? CL_R : CL_RG),
                               frame.image_format.image_channel_data_type};
        tensor.shape[3] = plane.row_stride / (tensor.lanes * sample);
        tensor.step_y[0] = plane.batch_stride / plane.row_stride;
        tensor.step_y[2] = tensor.step_x[3] = 1;
    }
    tensor.strides[0] = plane.batch_stride;
    tensor.strides[2] = plane.row_stride;
    tensor.strides[3] = plane.pixel_stride;
    tensor = checked_tensor(tensor, "a plane of the frame");
    tensor.planes[0].offset = is_image(frame) ? 0 : plane.offset;
    return tensor;
}

}  // namespace

int chroma_row_shift(const clrs_tensor& frame) {
    return pixel_format(frame.pixel_format).chroma_row_shift;
}

clrs_tensor describe_frame(clrs_pixel_format format, clrs_storage storage, int64_t width,
                           int64_t height, int64_t row_stride) {
    const PixelFormat& about = pixel_format(format);
    check_size(width, height);
    const std::array<int64_t, 4> shape{1, 3, height, width};
    clrs_tensor frame = describe_tensor(about.type, CLRS_LAYOUT_NHWC, 4, shape.data());
    frame.storage = storage;
    frame.image_format = default_image_format(about.type);
    frame.pixel_format = format;
    frame.yuv_arithmetic = CLRS_YUV_EXACT;

    const int64_t pixel_bytes = about.pixel_samples * element_size(frame);
    const int64_t row_bytes = pixel_bytes * (about.pixel_samples == 2 ? 2 * halved(width) : width);
    require(row_stride == 0 || (row_stride >= row_bytes && row_stride <= INT32_MAX),
            "the row stride is ", row_stride, " bytes, but a row of ", width, " pixels of ",
            about.name, " takes ", row_bytes, ", and the limit is ", INT32_MAX);
    row_stride = std::max(row_stride, row_bytes);
    frame.planes[0] = {0, pixel_bytes, row_stride, height * row_stride};
    if (is_yuv(frame)) {
        frame.planes[0].offset = about.places[0];
        lay_out_chroma(frame, about);
    }
    checked_tensor(frame, "the frame");
    return frame;
}

clrs_tensor checked_frame(clrs_tensor frame, const char* name) {
    const PixelFormat& format = pixel_format(frame.pixel_format);
    require(frame.type == format.type && frame.rank == 4 && frame.shape[1] == 3, name, " is ",
            shape_text(frame), " of ", element_type(frame.type).name, ", but ", format.name,
            " is Nx3xHxW of ", element_type(format.type).name);
    check_size(frame.shape[3], frame.shape[2]);
    frame.packed_axis = -1;
    frame.lanes = frame.shape[4] = 1;
    for (int axis = 0; axis < CLRS_MAX_RANK; ++axis) {
        frame.strides[axis] = frame.step_x[axis] = frame.step_y[axis] = 0;
    }
    if (!is_yuv(frame)) {
        return rgb_tensor(frame, format, name);
    }
    check_colours(frame, name);
    frame.step_x[0] = frame.shape[0] > 1 ? next_frame : stays;
    frame.step_x[2] = down;
    frame.step_x[3] = right;
    for (int plane = 0; plane < 3; ++plane) {
        check_plane(frame, plane, element_size(frame), name);
        plane_tensor(frame, plane);
    }
    return frame;
}

int64_t length_going(const clrs_tensor& frame, FrameWay way) {
    const bool y_is_vertical = frame.step_x[2] == down || frame.step_x[2] == up;
    return frame.shape[y_is_vertical == (way == down || way == up) ? 2 : 3];
}

int64_t sample_offset(const clrs_tensor& frame, int axis, int plane, int64_t index) {
    const int64_t way = frame.step_x[axis];
    const int64_t pixel = way == up || way == left ? frame.shape[axis] - 1 - index : index;
    if (way == down || way == up) {
        return (plane == 0 ? pixel : pixel >> chroma_row_shift(frame)) *
               frame.planes[plane].row_stride;
    }
    return (plane == 0 ? pixel : pixel / 2) * frame.planes[plane].pixel_stride;
}

std::array<clrs_tensor, 3> planes_of(const clrs_tensor& frame) {
    return {plane_tensor(frame, 0), plane_tensor(frame, 1), plane_tensor(frame, 2)};
}

clrs_extent extent_of_frame(const clrs_tensor& frame) {
    if (is_image(frame)) {
        return extent_of(is_yuv(frame) ? plane_tensor(frame, 0) : frame);
    }
    const auto end_of = [](const clrs_tensor& plane) {
        const clrs_extent extent = extent_of(plane);
        return extent.bytes == 0 ? 0 : origin_offset(plane) - extent.offset + extent.bytes;
    };
    if (!is_yuv(frame)) {
        // With the last pixel's alpha.
        return {end_of(frame) + (frame.planes[0].pixel_stride > 3 && !is_empty(frame) ? 1 : 0), 0,
                0, 0};
    }
    const std::array<clrs_tensor, 3> planes = planes_of(frame);
    return {std::max({end_of(planes[0]), end_of(planes[1]), end_of(planes[2])}), 0, 0, 0};
}

}  // namespace clrs
