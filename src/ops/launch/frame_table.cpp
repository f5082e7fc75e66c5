#include "ops/launch/frame_table.hpp"

#include "ops/launch/addressing.hpp"
#include "tensor/frame.hpp"
#include "tensor/tensor.hpp"

namespace clrs {

#include "lib/frame.h"

namespace {

// Of kernels/lib/frame.cl.
struct FrameOptions {
    const char* arithmetic;
    int table;

    void print(Defines& defines) const {
        defines.add("SOURCE_YUV", arithmetic);
        defines.add("FRAME_TABLE", table);
    }
};

// The standards' weights of red and blue in luma.
constexpr std::array<std::pair<double, double>, 3> luma_weights{
    {{0.299, 0.114}, {0.2126, 0.0722}, {0.2627, 0.0593}}};

// For each matrix, in limited and then in full range.
constexpr std::array<Colours, 6> libyuv_colours{{
    {0, 257 * 18997, -1160, {0, -25, 128}, {102, -52, 0}},
    {0, 257 * 16320, 32, {0, -22, 113}, {90, -46, 0}},
    {0, 257 * 18997, -1160, {0, -14, 128}, {115, -34, 0}},
    {0, 257 * 16320, 32, {0, -12, 119}, {101, -30, 0}},
    {0, 257 * 19003, -1160, {0, -12, 128}, {107, -42, 0}},
    {0, 257 * 16320, 32, {0, -11, 120}, {94, -37, 0}},
}};

constexpr Colours opencv_colours{
    16, 1220542, 1 << 19, {0, -409993, 2116026}, {1673527, -852492, 0}};

Colours exact_colours(const clrs_tensor& frame) {
    const bool full = frame.yuv_full_range != 0;
    const int unit = frame.type == CLRS_U8 ? 1 : 4;
    const double white = element_type(frame.type).highest;
    const double chroma_gain = 2 * white / (full ? 256 * unit - 1 : 224 * unit);
    const auto [red, blue] = luma_weights.at(frame.yuv_matrix);
    const double u = chroma_gain * (1 - blue);
    const double v = chroma_gain * (1 - red);
    const double green = 1 - red - blue;
    const auto bits = [](double value) { return static_cast<int>(element_bits(CLRS_F32, value)); };
    return {full ? 0 : 16 * unit,
            bits(white / (full ? 256 * unit - 1 : 219 * unit)),
            0,
            {0, bits(-u * blue / green), bits(u)},
            {bits(v), bits(-v * red / green), 0}};
}

Colours colours_of(const clrs_tensor& frame) {
    if (frame.yuv_arithmetic == CLRS_YUV_LIBYUV) {
        return libyuv_colours.at(2 * frame.yuv_matrix + (frame.yuv_full_range != 0 ? 1 : 0));
    }
    return frame.yuv_arithmetic == CLRS_YUV_OPENCV ? opencv_colours : exact_colours(frame);
}

Frame describe_planes(const clrs_tensor& frame) {
    Frame table{};
    const std::array<clrs_tensor, 3> planes = planes_of(frame);
    for (size_t k = 0; k < planes.size(); ++k) {
        const clrs_tensor& plane = planes[k];
        table.ways[next_frame].steps[k] = step_along(plane, 0);
        table.ways[down].steps[k] = step_along(plane, 2);
        table.ways[right].steps[k] = step_along(plane, 3);
        if (is_image(frame)) {
            const int64_t texel = plane.lanes * element_size(plane);
            const int64_t offset = frame.planes[k].offset;
            table.ways[right].steps[k].x = static_cast<int>(frame.planes[k].pixel_stride / texel);
            table.first_texels[k] = static_cast<int>(offset / texel);
            table.lanes[k] = static_cast<int>(offset % texel / element_size(plane));
        }
    }
    table.ways[down].chroma_shift = chroma_row_shift(frame);
    table.ways[right].chroma_shift = 1;
    for (const auto& [backwards, forwards] : {std::pair{up, down}, {left, right}}) {
        table.ways[backwards] = table.ways[forwards];
        table.ways[backwards].reversal = -1;
        table.ways[backwards].start = static_cast<int>(length_going(frame, forwards));
    }
    table.colours = colours_of(frame);
    table.width = table.ways[left].start;
    return table;
}

}  // namespace

void add_frame_table(LaunchBuilder& builder, const clrs_tensor& source) {
    if (!is_yuv(source)) {
        builder.define(FrameOptions{"0", 0});
        return;
    }
    static constexpr std::array names{"YUV_EXACT", "YUV_OPENCV", "YUV_LIBYUV"};
    builder.define(FrameOptions{names.at(source.yuv_arithmetic - CLRS_YUV_EXACT),
                                builder.add_table(as_words(std::vector{describe_planes(source)}))});
}

}  // namespace clrs
