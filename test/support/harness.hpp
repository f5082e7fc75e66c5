// Runs one operation on the device and compares the result with the reference.
#pragma once

#include "support/device.hpp"
#include "support/expectation.hpp"

namespace support {

// How far a sampling coordinate may be off, in float32 epsilons of its largest term.
constexpr double coordinate_slack = 3;

// An operation that is planned, with its inputs filled in and its result foreseen.
struct Job {
    std::string description;
    clresample::Plan plan;
    std::optional<Block> source;
    std::optional<Block> coordinates;
    Block destination;
    Expectation expected;
    std::optional<Block> batch_indices = {};
};

struct JobOptions {
    const clresample::Runtime* runtime = nullptr;  // else the shared one
    bool on_host = false;                          // blocks fit for clrs_run
    double slack = coordinate_slack;
};

Job resize_job(const clrs_resize& resize, const Operand& source, const Operand& destination,
               const JobOptions& options = {});
// Coordinates with no values get random ones, some of which lead outside the source. Boxes
// must have values. With `batch_index_bytes`, the job moves their first column beside them.
Job sample_job(const clrs_sample& sample, const Operand& source, const Operand& coordinates,
               const Operand& destination, const JobOptions& options = {});
Job affine_grid_job(const clrs_sample& sample, const Operand& matrices, const Operand& grid,
                    const JobOptions& options = {});

struct Outcome {
    std::string faults;  // empty if all is well
    std::vector<double> values;
    std::vector<clresample::Plan::Kernel> kernels;
    uint64_t scratch_bytes = 0;
};

Outcome enqueue(const Job& job);
Outcome run_on_host(const Job& job);

std::string describe(const clrs_resize& resize, const Operand& source, const Operand& destination);
std::string describe(const clrs_sample& sample);

}  // namespace support
