// Elements as bytes: their values, their precision and their place in a tensor.
#pragma once

#include "reference/array.hpp"

#include <clresample/clresample.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace clresample::bench {

using Bytes = std::vector<unsigned char>;
using reference::Index;

struct Range {
    double low, high;

    [[nodiscard]] double span() const { return high - low; }
};

// All values of an integer type; 0 to 1 for a float type.
Range value_range(clrs_type type);

// How far storing `value` as `type` may move it.
double storing_error(clrs_type type, double value);

// Uniform over value_range, and the same on every call.
Bytes random_elements(clrs_type type, std::size_t count);

std::vector<double> decode(clrs_type type, const Bytes& elements);

// How many elements lie before this one, in a buffer or in an image's texels row after row.
class Addressing {
public:
    explicit Addressing(const Tensor& tensor);

    [[nodiscard]] std::int64_t position(const Index& index) const;

private:
    std::array<std::int64_t, CLRS_MAX_RANK> steps_{};
    int packed_axis_;
    std::int64_t lanes_;
};

}  // namespace clresample::bench
