// A workload's data. Each input is a block that repeats, so a large tensor costs the host little.
#pragma once

#include "bench/elements.hpp"
#include "bench/workload.hpp"

#include <vector>

namespace clresample::bench {

class Inputs {
public:
    explicit Inputs(const Workload& workload);

    [[nodiscard]] const Bytes& source_block() const { return source_block_; }
    [[nodiscard]] const std::vector<float>& coordinates_block() const { return coordinates_; }

    // Of the upright picture, in RGB if it is a frame.
    [[nodiscard]] double source(Index index) const;
    // It lives no longer than these inputs.
    [[nodiscard]] reference::LazyArray coordinates() const;
    // Where a pixel of the upright picture lies in the source.
    [[nodiscard]] Index stored_index(Index index) const;

private:
    Tensor source_;
    std::int32_t rotation_;
    Addressing source_addressing_;
    Bytes source_block_;
    std::vector<double> source_values_;
    Shape coordinates_shape_;
    std::vector<float> coordinates_;
};

}  // namespace clresample::bench
