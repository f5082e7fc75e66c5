// Small jobs, one of each sort, for tests of how a plan is run.
#pragma once

#include "ops/cases.hpp"

namespace cases {

inline Operand random_operand(const Form& form, const Shape& shape, uint64_t seed) {
    return {form, shape, random_values(reference::element_count(shape), 0.25, 1, seed)};
}

inline Job linear_job(const Form& form = f32, uint64_t seed = 1, const JobOptions& options = {}) {
    return resize_job(Resize(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR),
                      random_operand(form, {2, 5, 6, 9}, seed), {form, {2, 5, 12, 18}}, options);
}

inline Job grid_job(uint64_t seed = 1, const JobOptions& options = {}) {
    return sample_job(Sample(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR),
                      random_operand(f32, {2, 3, 7, 9}, seed), {f32, {2, 11, 13, 2}},
                      {f32, {2, 3, 11, 13}}, options);
}

// It runs in several passes, through scratch.
inline Job scratch_job(uint64_t seed = 1, const JobOptions& options = {}) {
    Job job =
        resize_job(Resize(CLRS_LIKE_EXACT, CLRS_MODE_LANCZOS, CLRS_ANTIALIAS, CLRS_AXES_3D),
                   random_operand(f32, {1, 2, 9, 15, 12}, seed), {f32, {1, 2, 4, 7, 7}}, options);
    REQUIRE(job.plan.scratch_bytes() > 0);
    return job;
}

}  // namespace cases
