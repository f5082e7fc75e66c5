#include "reference/passes.hpp"

#include <algorithm>
#include <cmath>

namespace reference {
namespace {

using Table = std::vector<Taps>;

Table table(const Axis& axis) {
    Table result;
    for (int64_t i = 0; i < axis.out; ++i) {
        result.push_back(taps(axis, i));
    }
    return result;
}

template <class Product = std::multiplies<>>
Array pass(const Array& source, int axis, const Table& rows, const Product& product = {}) {
    Shape shape = source.shape;
    shape[axis] = int64_t(rows.size());
    Array result(shape);
    Index from;
    for_each_index(shape, [&](const Index& index) {
        from = index;
        for (const Tap& tap : rows[index[axis]]) {
            from[axis] = tap.index;
            result[index] += product(source[from], tap.weight);
        }
    });
    return result;
}

// Whole numbers of this size are exact in float64, so it can stand in for fixed point.
double shift_right(double value, int bits) {
    return std::floor(std::ldexp(value, -bits));
}

Array to_bytes(Array array, int fraction_bits) {
    for (double& value : array.values) {
        const double half = std::ldexp(0.5, fraction_bits);
        value = std::clamp(shift_right(value + half, fraction_bits), 0.0, 255.0);
    }
    return array;
}

template <class Convert>
Table with_weights(Table rows, const Convert& convert) {
    for (Taps& row : rows) {
        for (Tap& tap : row) {
            tap.weight = convert(tap.weight);
        }
    }
    return rows;
}

Array rounded_pass(const Array& source, int axis, const Table& rows, int bits) {
    const auto to_fixed = [bits](double weight) { return std::round(std::ldexp(weight, bits)); };
    return to_bytes(pass(source, axis, with_weights(rows, to_fixed)), bits);
}

Array pillow_passes(Array array, std::vector<Axis> axes) {
    const bool very_tall =
        axes.size() == 2 && axes[0].in > 100 * axes[1].in && axes[0].out < axes[0].in;
    if (!very_tall) {
        std::reverse(axes.begin(), axes.end());
    }
    for (const Axis& axis : axes) {
        array = rounded_pass(array, axis.number, table(axis), 22);
    }
    return array;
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

int bits_that_fit_int16(const Table& rows) {
    double largest = 0;
    for (const Taps& row : rows) {
        for (const Tap& tap : row) {
            largest = std::max(largest, tap.weight);
        }
    }
    int bits = 0;
    while (bits < 22 && std::round(std::ldexp(largest, bits + 1)) <= INT16_MAX) {
        ++bits;
    }
    return bits;
}

Array torch_passes(Array array, std::vector<Axis> axes) {
    std::reverse(axes.begin(), axes.end());
    for (Axis& axis : axes) {
        Table rows;
        for (int64_t i = 0; i < axis.out; ++i) {
            // torch's 8-bit code places its taps in float64, as Pillow does.
            axis.resize.arithmetic =
                axis.map() == CLRS_MAP_CORNERS ? CLRS_LIKE_EXACT : CLRS_LIKE_PILLOW;
            rows.push_back(merged(taps(axis, i)));
        }
        array = rounded_pass(array, axis.number, rows, bits_that_fit_int16(rows));
    }
    return array;
}

Array opencv_passes(const Array& array, const Axis& y, const Axis& x) {
    const auto to_fixed = [](double weight) { return std::nearbyint(float(weight) * 2048); };
    const Array wide = pass(array, x.number, with_weights(table(x), to_fixed));
    const Table rows = with_weights(table(y), to_fixed);
    if (y.filter() == CLRS_FILTER_CUBIC || y.filter() == CLRS_FILTER_LANCZOS) {
        return to_bytes(pass(wide, y.number, rows), 22);
    }
    const auto truncated_product = [](double value, double weight) {
        return shift_right(shift_right(value, 4) * weight, 16);
    };
    return to_bytes(pass(wide, y.number, rows, truncated_product), 2);
}

}  // namespace

Array float_passes(Array array, const std::vector<Axis>& axes) {
    for (const Axis& axis : axes) {
        array = pass(array, axis.number, table(axis));
    }
    return array;
}

Array byte_passes(Array array, const std::vector<Axis>& axes, clrs_framework pipeline) {
    if (pipeline == CLRS_LIKE_PILLOW) {
        return pillow_passes(std::move(array), axes);
    }
    if (pipeline == CLRS_LIKE_TORCH) {
        return torch_passes(std::move(array), axes);
    }
    if (pipeline == CLRS_LIKE_OPENCV && axes.size() == 2 &&
        (axes[0].filter() != CLRS_FILTER_AREA || axes[0].any_axis_grows)) {
        return opencv_passes(array, axes[0], axes[1]);
    }
    return float_passes(std::move(array), axes);
}

}  // namespace reference
