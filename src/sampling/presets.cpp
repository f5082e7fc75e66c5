#include "sampling/presets.hpp"

#include "common/failure.hpp"
#include "sampling/field_checks.hpp"
#include "sampling/names.hpp"

#include <algorithm>
#include <array>
#include <bitset>

namespace clrs {
namespace {

constexpr uint32_t corners = CLRS_ALIGN_CORNERS;
constexpr uint32_t antialiased = CLRS_ANTIALIAS;
constexpr size_t any = CLRS_MAX_RANK;

struct Offer {
    clrs_framework like;
    clrs_mode mode;
    uint32_t flags;
    size_t most_axes;
};

constexpr Offer offers[] = {
    {CLRS_LIKE_EXACT, CLRS_MODE_NEAREST, corners, any},
    {CLRS_LIKE_EXACT, CLRS_MODE_NEAREST_EXACT, corners, any},
    {CLRS_LIKE_EXACT, CLRS_MODE_LINEAR, corners | antialiased, any},
    {CLRS_LIKE_EXACT, CLRS_MODE_CUBIC, corners | antialiased, any},
    {CLRS_LIKE_EXACT, CLRS_MODE_LANCZOS, corners | antialiased, any},
    {CLRS_LIKE_EXACT, CLRS_MODE_BOX, corners | antialiased, any},
    {CLRS_LIKE_EXACT, CLRS_MODE_AREA, 0, any},
    {CLRS_LIKE_EXACT, CLRS_MODE_HAMMING, corners | antialiased, any},
    {CLRS_LIKE_EXACT, CLRS_MODE_MITCHELL, corners | antialiased, any},
    {CLRS_LIKE_EXACT, CLRS_MODE_LINEAR_EXACT, 0, any},
    {CLRS_LIKE_ONNXRUNTIME, CLRS_MODE_NEAREST, corners, any},
    {CLRS_LIKE_ONNXRUNTIME, CLRS_MODE_LINEAR, corners | antialiased, any},
    {CLRS_LIKE_ONNXRUNTIME, CLRS_MODE_CUBIC, corners | antialiased, any},
    {CLRS_LIKE_TORCH, CLRS_MODE_NEAREST, 0, 3},
    {CLRS_LIKE_TORCH, CLRS_MODE_NEAREST_EXACT, 0, 3},
    {CLRS_LIKE_TORCH, CLRS_MODE_LINEAR, corners | antialiased, 3},
    {CLRS_LIKE_TORCH, CLRS_MODE_CUBIC, corners | antialiased, 2},
    {CLRS_LIKE_TORCH, CLRS_MODE_LANCZOS, antialiased, 2},
    {CLRS_LIKE_TORCH, CLRS_MODE_AREA, 0, 3},
    {CLRS_LIKE_TFLITE, CLRS_MODE_NEAREST, corners, 2},
    {CLRS_LIKE_TFLITE, CLRS_MODE_NEAREST_EXACT, 0, 2},
    {CLRS_LIKE_TFLITE, CLRS_MODE_LINEAR, corners, 2},
    {CLRS_LIKE_GGML, CLRS_MODE_NEAREST, corners, 4},
    {CLRS_LIKE_GGML, CLRS_MODE_LINEAR, corners | antialiased, 2},
    {CLRS_LIKE_GGML, CLRS_MODE_CUBIC, corners, 2},
    {CLRS_LIKE_MNN, CLRS_MODE_NEAREST, corners, 3},
    {CLRS_LIKE_MNN, CLRS_MODE_NEAREST_EXACT, corners, 3},
    {CLRS_LIKE_MNN, CLRS_MODE_LINEAR, corners, 2},
    {CLRS_LIKE_MNN, CLRS_MODE_CUBIC, corners, 2},
    {CLRS_LIKE_OPENCV, CLRS_MODE_NEAREST, 0, 2},
    {CLRS_LIKE_OPENCV, CLRS_MODE_NEAREST_EXACT, 0, 2},
    {CLRS_LIKE_OPENCV, CLRS_MODE_LINEAR, 0, 2},
    {CLRS_LIKE_OPENCV, CLRS_MODE_LINEAR_EXACT, 0, 2},
    {CLRS_LIKE_OPENCV, CLRS_MODE_CUBIC, 0, 2},
    {CLRS_LIKE_OPENCV, CLRS_MODE_LANCZOS, 0, 2},
    {CLRS_LIKE_OPENCV, CLRS_MODE_AREA, 0, 2},
    {CLRS_LIKE_PILLOW, CLRS_MODE_NEAREST, 0, 2},
    {CLRS_LIKE_PILLOW, CLRS_MODE_LINEAR, antialiased, 2},
    {CLRS_LIKE_PILLOW, CLRS_MODE_CUBIC, antialiased, 2},
    {CLRS_LIKE_PILLOW, CLRS_MODE_LANCZOS, antialiased, 2},
    {CLRS_LIKE_PILLOW, CLRS_MODE_BOX, antialiased, 2},
    {CLRS_LIKE_PILLOW, CLRS_MODE_HAMMING, antialiased, 2},
};

clrs_filter filter_of(clrs_framework like, clrs_mode mode) {
    static constexpr std::array<clrs_filter, 10> filters{
        CLRS_FILTER_NEAREST,  CLRS_FILTER_NEAREST,     CLRS_FILTER_LINEAR, CLRS_FILTER_CUBIC,
        CLRS_FILTER_LANCZOS,  CLRS_FILTER_BOX,         CLRS_FILTER_AREA,   CLRS_FILTER_HAMMING,
        CLRS_FILTER_MITCHELL, CLRS_FILTER_LINEAR_EXACT};
    return like == CLRS_LIKE_TORCH && mode == CLRS_MODE_AREA ? CLRS_FILTER_POOL
                                                             : filters[mode - CLRS_MODE_NEAREST];
}

void check_known_flags(uint32_t flags) {
    require((flags & ~(corners | antialiased)) == 0, "flags is ", flags,
            ", which has bits other than CLRS_ALIGN_CORNERS and CLRS_ANTIALIAS");
}

void check_offered(clrs_framework like, clrs_mode mode, uint32_t flags, uint32_t axes) {
    const char* framework = framework_name(like, "like");
    const char* name = mode_name(mode);
    check_known_flags(flags);
    require(axes != 0 && axes >> CLRS_MAX_RANK == 0, "axes is ", axes,
            ": it needs a bit for each axis to resize, from 0 to ", CLRS_MAX_RANK - 1);
    const auto* offer = std::find_if(std::begin(offers), std::end(offers), [=](const Offer& row) {
        return row.like == family_of(like) && row.mode == mode;
    });
    if (offer == std::end(offers)) {
        fail(CLRS_UNSUPPORTED, framework, " has no mode ", name);
    }
    if (const uint32_t lacking = flags & ~offer->flags; lacking != 0) {
        fail(CLRS_UNSUPPORTED, framework, " has no ",
             (lacking & corners) != 0 ? "align-corners" : "antialias", " for mode ", name);
    }
    const bool torch_antialias = like == CLRS_LIKE_TORCH && (flags & antialiased) != 0;
    const size_t most_axes = torch_antialias ? 2 : offer->most_axes;
    if (const size_t count = std::bitset<CLRS_MAX_RANK>(axes).count(); count > most_axes) {
        fail(CLRS_UNSUPPORTED, framework, " has no mode ", name,
             torch_antialias ? " with antialias" : "", " on ", count, " axes, only on up to ",
             most_axes);
    }
}

// Whether the mode is the old nearest, floor(i / scale).
bool is_legacy_nearest(clrs_framework like, clrs_mode mode) {
    return mode == CLRS_MODE_NEAREST && like != CLRS_LIKE_EXACT && like != CLRS_LIKE_ONNXRUNTIME &&
           like != CLRS_LIKE_PILLOW;
}

clrs_map map_of(clrs_framework like, clrs_mode mode, bool aligned) {
    if (aligned) {
        return like == CLRS_LIKE_ONNXRUNTIME ? CLRS_MAP_CORNERS_FRACTIONAL : CLRS_MAP_CORNERS;
    }
    return is_legacy_nearest(like, mode) ? CLRS_MAP_ASYMMETRIC : CLRS_MAP_HALF_PIXEL;
}

clrs_rounding rounding_of(clrs_framework like, clrs_mode mode, bool aligned) {
    if (like == CLRS_LIKE_ONNXRUNTIME) {
        return CLRS_ROUND_HALF_DOWN;
    }
    const bool floors = is_legacy_nearest(like, mode) && !(like == CLRS_LIKE_TFLITE && aligned);
    return floors ? CLRS_ROUND_FLOOR : CLRS_ROUND_HALF_UP;
}

clrs_resize shared_fields(clrs_framework like, clrs_mode mode, uint32_t flags) {
    // A box that is not widened would be nearest.
    const bool widens = (flags & antialiased) != 0 || mode == CLRS_MODE_BOX ||
                        (like == CLRS_LIKE_PILLOW && mode != CLRS_MODE_NEAREST) ||
                        (like == CLRS_LIKE_TORCH && mode == CLRS_MODE_LANCZOS);
    const bool renormalizes = (widens && like != CLRS_LIKE_ONNXRUNTIME) ||
                              (like == CLRS_LIKE_OPENCV && mode == CLRS_MODE_AREA);
    const bool soft_cubic =
        like == CLRS_LIKE_EXACT || like == CLRS_LIKE_PILLOW || (like == CLRS_LIKE_TORCH && widens);
    clrs_resize resize{};
    resize.cubic_coefficient = soft_cubic ? -0.5 : -0.75;
    resize.lanczos_lobes = like == CLRS_LIKE_OPENCV ? 4 : 3;
    resize.antialias = widens ? 1 : 0;
    resize.edge = renormalizes ? CLRS_EDGE_RENORMALIZE : CLRS_EDGE_CLAMP;
    resize.channel_axis = 1;
    std::fill_n(resize.scale, CLRS_MAX_RANK, 1);
    std::fill_n(resize.step, CLRS_MAX_RANK, 1);
    std::fill_n(resize.roi_end, CLRS_MAX_RANK, 1);
    return resize;
}

// ggml applies its mode to two axes. It scales all those outside them by plain nearest.
void scale_outer_axes_by_nearest(clrs_resize& resize, uint32_t axes) {
    for (int axis = 0; (axes >> axis) != 0; ++axis) {
        const bool named = ((axes >> axis) & 1U) != 0;
        if (!named || std::bitset<CLRS_MAX_RANK>(axes >> axis).count() > 2) {
            resize.filter[axis] = CLRS_FILTER_NEAREST;
            resize.map[axis] = CLRS_MAP_ASYMMETRIC;
            resize.rounding[axis] = CLRS_ROUND_FLOOR;
        }
    }
}

}  // namespace

clrs_resize resize_preset(clrs_framework release, clrs_mode mode, uint32_t flags, uint32_t axes) {
    check_offered(release, mode, flags, axes);
    const clrs_framework like = family_of(release);
    clrs_resize resize = shared_fields(like, mode, flags);
    resize.arithmetic = resize.integer_arithmetic = release;
    const bool aligned = (flags & corners) != 0;
    for (int axis = 0; axis < CLRS_MAX_RANK; ++axis) {
        if (((axes >> axis) & 1U) != 0) {
            resize.filter[axis] = filter_of(like, mode);
            resize.map[axis] = map_of(like, mode, aligned);
            resize.rounding[axis] = rounding_of(like, mode, aligned);
        }
    }
    if (like == CLRS_LIKE_GGML) {
        scale_outer_axes_by_nearest(resize, axes);
    }
    return resize;
}

clrs_sample sample_preset(clrs_framework like, clrs_mode mode, clrs_padding padding,
                          uint32_t flags) {
    const char* framework = framework_name(like, "like");
    const char* name = mode_name(mode);
    check_enum({"padding"}, padding, CLRS_PADDING_WRAP, "clrs_padding");
    check_known_flags(flags);
    if (like == CLRS_LIKE_TFLITE || like == CLRS_LIKE_GGML || family_of(like) == CLRS_LIKE_PILLOW) {
        fail(CLRS_UNSUPPORTED, framework, " has no grid sample");
    }
    const bool has_cubic = like != CLRS_LIKE_MNN;
    if (mode != CLRS_MODE_NEAREST && mode != CLRS_MODE_LINEAR &&
        !(mode == CLRS_MODE_CUBIC && has_cubic)) {
        fail(CLRS_UNSUPPORTED, framework, " has no mode ", name, " for grid sample");
    }
    if (like == CLRS_LIKE_MNN && padding == CLRS_PADDING_REFLECTION) {
        fail(CLRS_UNSUPPORTED, framework, " has no reflection padding");
    }
    if (padding == CLRS_PADDING_WRAP &&
        (like == CLRS_LIKE_ONNXRUNTIME || like == CLRS_LIKE_TORCH || like == CLRS_LIKE_MNN)) {
        fail(CLRS_UNSUPPORTED, framework, " has no wrap padding");
    }
    if ((flags & antialiased) != 0) {
        fail(CLRS_UNSUPPORTED, framework, " has no antialias for grid sample");
    }
    clrs_sample sample{};
    sample.warp = CLRS_WARP_GRID;
    sample.filter = filter_of(like, mode);
    sample.padding = padding;
    sample.align_corners = (flags & corners) != 0 ? 1 : 0;
    sample.cubic_coefficient = -0.75;
    sample.arithmetic = like;
    sample.spatial_scale = 1;
    return sample;
}

}  // namespace clrs
