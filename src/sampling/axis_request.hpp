#pragma once

#include <clresample/clresample.h>

#include <cstdint>
#include <optional>

namespace clrs {

// The checked fields that decide how one axis goes from `in` pixels to `out`.
struct AxisRequest {
    int64_t in = 0;
    int64_t out = 0;
    clrs_filter filter = CLRS_FILTER_NONE;
    clrs_map map = CLRS_MAP_HALF_PIXEL;
    clrs_rounding rounding = CLRS_ROUND_FLOOR;
    std::optional<double> scale;
    double step = 1;
    double offset = 0;
    double roi_start = 0;
    double roi_end = 1;
    double cubic_coefficient = 0;
    int lanczos_lobes = 0;
    bool antialias = false;
    clrs_edge edge = CLRS_EDGE_CLAMP;
    clrs_framework arithmetic = CLRS_LIKE_EXACT;  // a family, as is integer_arithmetic
    bool nearest_adds_steps = false;              // as Pillow's does, and OpenCV 5's nearest-exact

    clrs_framework integer_arithmetic = CLRS_LIKE_EXACT;
    clrs_type source_type = CLRS_F32;
    int weight_bits = 0;        // linear-exact is linear with weights of so many bits; 0 otherwise
    bool two_tap_area = false;  // what OpenCV's area becomes when any axis grows

    // Source pixels for each output pixel.
    [[nodiscard]] double ratio() const {
        if (map == CLRS_MAP_BOX) {
            return (roi_end - roi_start) / static_cast<double>(out);
        }
        return scale ? 1 / *scale : static_cast<double>(in) / static_cast<double>(out);
    }
    [[nodiscard]] bool blends() const { return filter > CLRS_FILTER_NEAREST; }
    [[nodiscard]] bool averages_cells() const {
        return filter == CLRS_FILTER_AREA || filter == CLRS_FILTER_POOL;
    }
    [[nodiscard]] bool is_identity() const;
    // Whether the framework's own kernel for this integer type applies.
    [[nodiscard]] bool is(clrs_framework like, clrs_type type) const {
        return integer_arithmetic == like && source_type == type;
    }
    // torch places the taps of bytes in float64.
    [[nodiscard]] bool blends_torch_bytes() const {
        return blends() && is(CLRS_LIKE_TORCH, CLRS_U8);
    }
};

// Some of an axis's `out` outputs.
struct OutputRange {
    int32_t begin = 0;
    int32_t end = 0;

    [[nodiscard]] int32_t size() const { return end - begin; }
};

// Where the resized pixels come from and go to on one axis.
struct AxisPlacement {
    int64_t source_start = 0;
    int64_t target_start = 0;
    int64_t destination_length = 0;
    bool has_window = false;
};

struct PlacedAxis {
    AxisRequest request;
    AxisPlacement placement;
};

// Checks the fields of one axis and reduces its map to the simplest one that means the same.
PlacedAxis read_axis(const clrs_resize& resize, const clrs_tensor& source,
                     const clrs_tensor& destination, int axis);

}  // namespace clrs
