// The harness as Catch2 checks. A refusal fails the check too, and the test goes on.
#pragma once

#include "support/catch.hpp"
#include "support/harness.hpp"

namespace support {

inline Outcome expect_right(const Outcome& outcome) {
    INFO(outcome.faults);
    CHECK(outcome.faults.empty());
    return outcome;
}

template <class MakeJob>
Outcome expect_job(const MakeJob& make_job) {
    try {
        return expect_right(enqueue(make_job()));
    } catch (const clresample::Error& error) {
        return expect_right({std::string("refused: ") + error.what(), {}, {}});
    }
}

inline Outcome expect_resize(const clrs_resize& resize, const Operand& source,
                             const Operand& destination, const JobOptions& options = {}) {
    return expect_job([&] { return resize_job(resize, source, destination, options); });
}

inline Outcome expect_sample(const clrs_sample& sample, const Operand& source,
                             const Operand& coordinates, const Operand& destination,
                             const JobOptions& options = {}) {
    return expect_job(
        [&] { return sample_job(sample, source, coordinates, destination, options); });
}

inline Outcome expect_affine_grid(const clrs_sample& sample, const Operand& matrices,
                                  const Operand& grid, const JobOptions& options = {}) {
    return expect_job([&] { return affine_grid_job(sample, matrices, grid, options); });
}

}  // namespace support
