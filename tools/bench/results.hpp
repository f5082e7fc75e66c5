// What a run of the benchmark found.
#pragma once

#include "bench/workload.hpp"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace clresample::bench {

struct RowResult {
    Workload workload;
    std::string failure;  // if set, there are no times
    std::vector<Plan::Kernel> kernels;
    std::uint64_t scratch_bytes = 0;
    std::int64_t bytes = 0;
    double ms = 0;
    double floor_ms = 0;                  // of a copy in the same storage
    double buffer_floor_ms = 0;           // of a copy between buffers
    std::optional<double> relative_cost;  // per byte, over that of the row's base
    std::optional<double> baseline_ms;

    [[nodiscard]] double share() const { return floor_ms / ms; }
    [[nodiscard]] double buffer_share() const { return buffer_floor_ms / ms; }
};

// The memory-bound rows of one group.
struct GroupSummary {
    std::string group;
    int rows = 0;
    double share = 0, buffer_share = 0;  // geometric means
    std::string lowest_row;
    double lowest_share = 0;
};

// One workload of the self-test, in one tier.
struct CheckedRow {
    enum class Verdict { right, wrong, failed, not_offered };

    std::string name;
    clrs_tier tier = CLRS_TIER_PLAIN;
    Verdict verdict = Verdict::right;
    std::string reason;  // unless it is right
    std::vector<Plan::Kernel> kernels;
    std::optional<double> ms, baseline_ms;

    [[nodiscard]] bool is_fault() const {
        return verdict == Verdict::wrong || verdict == Verdict::failed;
    }
    [[nodiscard]] const char* verdict_name() const {
        return std::array{"right", "wrong", "failed", "not offered"}.at(static_cast<int>(verdict));
    }
};

// Both times are 0 for a row that was not timed.
struct TunedRow {
    std::string name;
    double default_ms = 0, best_ms = 0;
};

std::optional<double> relative_cost(const RowResult& row, const std::vector<RowResult>& earlier);
std::vector<GroupSummary> summarize(const std::vector<RowResult>& rows);

}  // namespace clresample::bench
