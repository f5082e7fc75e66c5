// One axis of a resize: which source pixels each output pixel takes, and with what weights.
#pragma once

#include <clresample/clresample.h>

#include <cstdint>
#include <vector>

namespace reference {

struct Axis {
    clrs_resize resize;  // with each framework's family
    clrs_type source_type;
    int number;
    int64_t in;
    int64_t out;
    bool any_axis_grows = false;  // OpenCV's area filter looks at the whole picture
    bool opencv5 = false;
    bool pillow13 = false;

    [[nodiscard]] clrs_filter filter() const { return resize.filter[number]; }
    [[nodiscard]] clrs_map map() const { return resize.map[number]; }
    [[nodiscard]] bool has_scale() const { return resize.has_scale[number] != 0; }
    [[nodiscard]] bool blends() const { return filter() > CLRS_FILTER_NEAREST; }
    [[nodiscard]] bool widens_like(clrs_framework like) const {
        return blends() && resize.antialias != 0 && resize.arithmetic == like;
    }
    // Whether the source is of `type`, and goes through the framework's own kernel for it.
    [[nodiscard]] bool in_pipeline(clrs_framework like, clrs_type type) const {
        return resize.integer_arithmetic == like && source_type == type;
    }

    // Linear-exact rounds its weights to as many bits as an integer source has. Else 0.
    [[nodiscard]] int weight_bits() const;

    // Pillow has a box's ends and length in float32.
    [[nodiscard]] double box_start() const {
        const double start = map() == CLRS_MAP_BOX ? resize.roi_start[number] : 0;
        return resize.arithmetic == CLRS_LIKE_PILLOW ? float(start) : start;
    }
    [[nodiscard]] double box_length() const {
        const double end = resize.roi_end[number];
        return resize.arithmetic == CLRS_LIKE_PILLOW ? float(end) - float(box_start())
                                                     : end - box_start();
    }

    // Output pixels for each source pixel, and the inverse, each rounded once to `Real`.
    template <class Real>
    [[nodiscard]] Real scale() const {
        return has_scale() ? Real(resize.scale[number]) : Real(out) / Real(in);
    }
    template <class Real>
    [[nodiscard]] Real step() const {
        if (map() == CLRS_MAP_BOX) {
            return Real(box_length()) / Real(out);
        }
        return has_scale() ? Real(1 / resize.scale[number]) : Real(in) / Real(out);
    }
    // The step of the map, which with aligned corners is not that of the lengths.
    template <class Real>
    [[nodiscard]] Real map_step() const {
        if (map() != CLRS_MAP_CORNERS) {
            return step<Real>();
        }
        return out == 1 ? 0 : Real(in - 1) / Real(out - 1);
    }
};

struct Tap {
    int64_t index;
    double weight;
};
using Taps = std::vector<Tap>;

// Where output pixel i lies in the source, with the roundings of the axis's framework.
long double coordinate(const Axis& axis, int64_t i);
int64_t nearest_index(const Axis& axis, int64_t i);
bool takes_fill(const Axis& axis, int64_t i);

// Taps that the edge clamps onto one pixel stay separate.
Taps taps(const Axis& axis, int64_t i);

}  // namespace reference
