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

    [[nodiscard]] double source(const Index& index) const {
        return source_values_[source_addressing_.position(index) % source_values_.size()];
    }
    [[nodiscard]] double coordinate(std::int64_t position) const {
        return coordinates_[position % coordinates_.size()];
    }

private:
    Addressing source_addressing_;
    Bytes source_block_;
    std::vector<double> source_values_;
    std::vector<float> coordinates_;
};

}  // namespace clresample::bench
