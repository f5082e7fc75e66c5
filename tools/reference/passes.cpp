#include "reference/passes.hpp"

#include "reference/elements.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace reference {
namespace {

// Whole numbers of this size are exact in float64, so it can stand in for fixed point.
double shift_right(double value, int bits) {
    return std::floor(std::ldexp(value, -bits));
}

auto to_byte(int fraction_bits) {
    return [=](double sum) {
        const double half = std::ldexp(0.5, fraction_bits);
        return std::clamp(shift_right(sum + half, fraction_bits), 0.0, 255.0);
    };
}

Pass float_pass(const Axis& axis) {
    return {axis, [axis](int64_t i) { return taps(axis, i); }};
}

template <class Convert>
Pass with_weights(Pass pass, const Convert& convert) {
    pass.taps_of_output = [unconverted = pass.taps_of_output, convert](int64_t i) {
        Taps row = unconverted(i);
        for (Tap& tap : row) {
            tap.weight = convert(tap.weight);
        }
        return row;
    };
    return pass;
}

Taps merged(const Taps& row) {
    Taps result;
    for (const Tap& tap : row) {
        if (result.empty() || result.back().index != tap.index) {
            result.push_back({tap.index, 0});
        }
        result.back().weight += tap.weight;
    }
    return result;
}

// A NaN does not reach an output through the zeros at the ends of its window.
Taps trimmed(const Taps& row) {
    const auto counts = [](const Tap& tap) { return tap.weight != 0; };
    const auto end = std::find_if(row.rbegin(), row.rend(), counts).base();
    return {std::find_if(row.begin(), end, counts), end};
}

Pass byte_pass(const Axis& axis, int bits) {
    return with_weights({axis, [axis](int64_t i) { return merged(taps(axis, i)); }, to_byte(bits)},
                        [bits](double weight) { return std::round(std::ldexp(weight, bits)); });
}

// torch takes as many as leave its largest weight within 16 bits.
int torch_fraction_bits(const Axis& axis) {
    double largest = 0;
    for (int64_t i = 0; i < axis.out; ++i) {
        const Taps row = taps(axis, i);
        for (const Tap& tap : merged(row)) {
            largest = std::max(largest, tap.weight);
        }
        // It also sees the last pixel's own weight, before it adds those from outside.
        const auto last = std::find_if(row.begin(), row.end(),
                                       [&](const Tap& tap) { return tap.index == axis.in - 1; });
        largest = std::max(largest, last == row.end() ? 0 : last->weight);
    }
    int bits = 0;
    while (bits < 22 && std::round(std::ldexp(largest, bits + 1)) <= INT16_MAX) {
        ++bits;
    }
    return bits;
}

std::vector<Pass> opencv_passes(const Axis& x, const Axis& y) {
    const auto to_fixed = [](double weight) { return std::nearbyint(float(weight) * 2048); };
    Pass down = with_weights(float_pass(y), to_fixed);
    down.finish = to_byte(22);
    if (y.filter() != CLRS_FILTER_CUBIC && y.filter() != CLRS_FILTER_LANCZOS) {
        down.finish = to_byte(2);
        down.product = [](double value, double weight) {
            return shift_right(shift_right(value, 4) * weight, 16);
        };
    }
    return {with_weights(float_pass(x), to_fixed), down};
}

auto to_source_type(const Axis& axis) {
    return [type = element_type(axis.source_type)](double sum) {
        return std::clamp(std::floor(sum + 0.5), type.lowest(), type.highest());
    };
}

Pass blending_pass(const Axis& axis) {
    if (axis.in_pipeline(CLRS_LIKE_PILLOW, CLRS_U16)) {
        return {axis, float_pass(axis).taps_of_output, to_source_type(axis)};
    }
    if (axis.in_pipeline(CLRS_LIKE_PILLOW, CLRS_U8) ||
        (axis.in_pipeline(CLRS_LIKE_ONNXRUNTIME, CLRS_U8) && axis.resize.antialias != 0)) {
        return byte_pass(axis, 22);
    }
    if (axis.in_pipeline(CLRS_LIKE_TORCH, CLRS_U8) && axis.filter() != CLRS_FILTER_POOL) {
        return byte_pass(axis, torch_fraction_bits(axis));
    }
    return float_pass(axis);
}

// `axes` are innermost first.
std::vector<Pass> blending_passes(const std::vector<Axis>& axes) {
    std::vector<Pass> result;
    if (std::any_of(axes.begin(), axes.end(), std::mem_fn(&Axis::weight_bits))) {
        std::transform(axes.begin(), axes.end(), std::back_inserter(result), float_pass);
        result.back().finish = to_source_type(axes.back());
        return result;
    }
    if (axes.size() == 2) {
        const Axis& x = axes[0];
        const Axis& y = axes[1];
        if (y.in_pipeline(CLRS_LIKE_OPENCV, CLRS_U8) &&
            (y.filter() != CLRS_FILTER_AREA || y.any_axis_grows)) {
            return opencv_passes(x, y);
        }
        const bool tall = y.pillow13 ? y.in - y.out > 2 * (x.in - x.out) : y.in > 100 * x.in;
        if (y.resize.integer_arithmetic == CLRS_LIKE_PILLOW && tall && y.out < y.in) {
            return {blending_pass(y), blending_pass(x)};
        }
    }
    std::transform(axes.begin(), axes.end(), std::back_inserter(result), blending_pass);
    return result;
}

// These frameworks give a result of the source's type, so what overshoots an integer is lost.
void saturate_like_framework(Pass& last) {
    const clrs_framework like = last.axis.resize.integer_arithmetic;
    const ElementType type = element_type(last.axis.source_type);
    if (type.is_integer() && (like == CLRS_LIKE_ONNXRUNTIME || like == CLRS_LIKE_TFLITE ||
                              like == CLRS_LIKE_OPENCV || like == CLRS_LIKE_PILLOW)) {
        last.finish = [finish = last.finish, type](double sum) {
            return std::clamp(finish(sum), type.lowest(), type.highest());
        };
    }
}

}  // namespace

std::vector<Pass> passes(const std::vector<Axis>& axes) {
    std::vector<Axis> blending;
    std::copy_if(axes.rbegin(), axes.rend(), std::back_inserter(blending),
                 std::mem_fn(&Axis::blends));
    std::vector<Pass> result = blending_passes(blending);
    if (!result.empty()) {
        saturate_like_framework(result.back());
    }
    // Last, where a single output goes through them once and not once for each tap.
    for (const Axis& axis : axes) {
        if (!axis.blends()) {
            result.push_back(float_pass(axis));
        }
    }
    return result;
}

LazyArray after(const Pass& pass, LazyArray source) {
    Shape shape = source.shape;
    shape[pass.axis.number] = pass.axis.out;
    return {shape, [pass, source = std::move(source), rows = std::unordered_map<int64_t, Taps>(),
                    from = Index()](const Index& index) mutable {
                const int number = pass.axis.number;
                const auto [row, is_new] = rows.try_emplace(index[number]);
                if (is_new) {
                    row->second = trimmed(pass.taps_of_output(index[number]));
                }
                from = index;
                double sum = 0;
                for (const Tap& tap : row->second) {
                    from[number] = pass.axis.resize.source_start[number] + tap.index;
                    sum += pass.product(source.at(from), tap.weight);
                }
                return pass.finish(sum);
            }};
}

}  // namespace reference
