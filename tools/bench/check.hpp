// Compares a sample of a workload's outputs with a float64 evaluation.
#pragma once

#include "bench/inputs.hpp"

#include <stdexcept>
#include <vector>

namespace clresample::bench {

struct WrongResult : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// The first and last elements, and a few thousand others, many of them close to an edge.
std::vector<Index> choose_probes(const clrs_tensor& destination);

// Throws WrongResult unless each value is right for its probe.
void check_outputs(const Workload& workload, const Inputs& inputs, const std::vector<Index>& probes,
                   const std::vector<double>& values);

}  // namespace clresample::bench
