// What a destination must hold, and how closely.
#pragma once

#include "support/block.hpp"

#include <optional>

namespace support {

// Float32 sums may be off by this much of the largest input: about 25 roundings.
constexpr double arithmetic_tolerance = 3e-6;

struct Expectation {
    // An element must be what some value within its bounds rounds to. In a half image it may be
    // one ulp further, or zero in place of a subnormal.
    reference::Bounds bounds;
    // If not empty, the very bits of each element in array order, where it is a plain copy.
    std::vector<std::optional<uint64_t>> copies;

    // Empty if all is well, guards and unused lanes included.
    [[nodiscard]] std::string faults_in(const Block& destination) const;
};

Expectation expected_resize(const clrs_resize& resize, const Block& source, const Shape& shape,
                            clrs_type destination_type);
Expectation expected_sample(const clrs_sample& sample, const Block& source,
                            const reference::Array& coordinates, const Shape& shape, double slack);

// Whether the resize must move its elements bit for bit.
bool only_copies(const clrs_resize& resize, const clrs_tensor& source, clrs_type destination_type);

}  // namespace support
