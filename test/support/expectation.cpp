#include "support/expectation.hpp"

#include "reference/resize.hpp"
#include "reference/sample.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <sstream>

namespace support {
namespace {

using reference::Array;
using reference::for_each_index;
using reference::Index;

constexpr int faults_shown = 4;

double largest_finite(const Array& array) {
    double result = 0;
    for (const double value : array.values) {
        result = std::isfinite(value) ? std::max(result, std::abs(value)) : result;
    }
    return result;
}

double half_image_error(double value) {
    const double least_normal = std::ldexp(1, -14);
    if (value == 0 || !std::isfinite(value)) {
        return 0;
    }
    return std::abs(value) < least_normal ? std::abs(value) : std::ldexp(1, std::ilogb(value) - 10);
}

bool within(const Block& block, double value, double low, double high) {
    low = block.type().rounded(low);
    high = block.type().rounded(high);
    if (std::isnan(low)) {
        return std::isnan(value);
    }
    if (block.is_image() && block.tensor().type == CLRS_F16) {
        low -= half_image_error(low);
        high += half_image_error(high);
    }
    return low <= value && value <= high;
}

bool blends(const clrs_resize& resize, int rank) {
    return std::any_of(resize.filter, resize.filter + rank,
                       [](clrs_filter filter) { return filter > CLRS_FILTER_NEAREST; });
}

// In the source's units.
double blending_error(const clrs_resize& resize, const Array& source, clrs_type type) {
    const int rank = int(source.shape.size());
    const clrs_framework pipeline = reference::family(resize.integer_arithmetic);
    const auto uses = [&](clrs_filter filter) {
        return std::count(resize.filter, resize.filter + rank, filter) > 0;
    };
    const bool byte_for_byte = pipeline == CLRS_LIKE_PILLOW || uses(CLRS_FILTER_LINEAR_EXACT) ||
                               (pipeline == CLRS_LIKE_TORCH && !uses(CLRS_FILTER_POOL)) ||
                               (pipeline == CLRS_LIKE_ONNXRUNTIME && resize.antialias != 0) ||
                               (pipeline == CLRS_LIKE_OPENCV && uses(CLRS_FILTER_LINEAR));
    if (!blends(resize, rank) || (type == CLRS_U8 && byte_for_byte)) {
        return 0;
    }
    if (type == CLRS_U16 && pipeline == CLRS_LIKE_PILLOW) {
        return 2;  // float32 can tip a tie in either pass
    }
    const bool within_one = pipeline == CLRS_LIKE_OPENCV || pipeline == CLRS_LIKE_ONNXRUNTIME ||
                            pipeline == CLRS_LIKE_TFLITE;
    return arithmetic_tolerance * largest_finite(source) +
           (element_type(type).is_integer() && within_one ? 1 : 0);
}

template <class Operation>
double normalised_error(const Operation& operation, int64_t channel, double value, double error) {
    if (operation.mean == nullptr && operation.deviation == nullptr) {
        return error;
    }
    const double mean = operation.mean != nullptr ? operation.mean[channel] : 0;
    const double deviation = operation.deviation != nullptr ? operation.deviation[channel] : 1;
    const double rounding = 2 * FLT_EPSILON * (std::abs(value) + 2 * std::abs(mean / deviation));
    return error / std::abs(deviation) + rounding;
}

// Resizes the elements' numbers in place of their values, to see which one lands where.
std::vector<std::optional<uint64_t>> copied_bits(clrs_resize resize, const Block& source,
                                                 const Shape& shape) {
    Array numbers(source.shape());
    std::iota(numbers.values.begin(), numbers.values.end(), 0);
    std::vector<uint64_t> bits;
    for_each_index(numbers.shape, [&](const Index& index) { bits.push_back(source.bits(index)); });
    resize.fill = -1;
    resize.channel_fill = nullptr;
    std::vector<std::optional<uint64_t>> result;
    for (const double number : reference::resize(resize, numbers, CLRS_F64, shape).values) {
        result.push_back(number < 0 ? std::nullopt : std::optional(bits[size_t(number)]));
    }
    return result;
}

}  // namespace

std::string Expectation::faults_in(const Block& destination) const {
    std::ostringstream faults;
    faults.precision(9);
    int64_t wrong = 0;
    for_each_index(destination.shape(), [&](const Index& index) {
        const uint64_t bits = destination.bits(index);
        const double value = destination.type().decode(bits);
        const auto copy =
            copies.empty() ? std::nullopt : copies[reference::position(bounds.low.shape, index)];
        const bool right = copy ? bits == *copy
                                : within(destination, value, bounds.low[index], bounds.high[index]);
        if (!right && ++wrong <= faults_shown) {
            faults << '[' << text(index, ", ") << "] is " << value << " (0x" << std::hex << bits
                   << std::dec << "), not " << bounds.low[index] << " to " << bounds.high[index]
                   << '\n';
        }
    });
    if (wrong > 0) {
        faults << wrong << " of " << bounds.low.values.size() << " elements are wrong\n";
    }
    return faults.str() + destination.damage_around();
}

bool only_copies(const clrs_resize& resize, const clrs_tensor& source, clrs_type destination_type) {
    return source.type == destination_type && !blends(resize, source.rank) &&
           resize.mean == nullptr && resize.deviation == nullptr;
}

Expectation expected_resize(const clrs_resize& resize, const Block& source, const Shape& shape,
                            clrs_type destination_type) {
    const Array input = source.values();
    const Array output = reference::resize(resize, input, source.tensor().type, shape);
    const double error = blending_error(resize, input, source.tensor().type);
    Expectation result{{output, output}, {}};
    for_each_index(shape, [&](const Index& index) {
        const int64_t channel =
            size_t(resize.channel_axis) < index.size() ? index[resize.channel_axis] : 0;
        const double margin = normalised_error(resize, channel, output[index], error);
        result.bounds.low[index] -= margin;
        result.bounds.high[index] += margin;
    });
    if (only_copies(resize, source.tensor(), destination_type)) {
        result.copies = copied_bits(resize, source, shape);
    }
    return result;
}

Expectation expected_sample(const clrs_sample& sample, const Block& source,
                            const Array& coordinates, const Shape& shape, double slack) {
    const Array input = source.values();
    Expectation result{reference::sample(sample, input, coordinates, shape, slack), {}};
    const bool picks = sample.filter == CLRS_FILTER_NEAREST && sample.antialias == 0;
    const double largest = largest_finite(input);
    for_each_index(shape, [&](const Index& index) {
        const double fill =
            sample.channel_fill != nullptr ? sample.channel_fill[index[1]] : sample.fill;
        const double error = picks ? 0 : arithmetic_tolerance * std::max(largest, std::abs(fill));
        double& low = result.bounds.low[index];
        double& high = result.bounds.high[index];
        low -= normalised_error(sample, index[1], low, error);
        high += normalised_error(sample, index[1], high, error);
    });
    return result;
}

}  // namespace support
