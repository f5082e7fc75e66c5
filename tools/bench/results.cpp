#include "bench/results.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace clresample::bench {
namespace {

using Rows = std::vector<const RowResult*>;

double geometric_mean(const Rows& rows, double (RowResult::*figure)() const) {
    double sum = 0;
    for (const RowResult* row : rows) {
        sum += std::log((row->*figure)());
    }
    return std::exp(sum / static_cast<double>(rows.size()));
}

GroupSummary summarize_group(const std::string& group, const Rows& rows) {
    const RowResult* lowest = *std::min_element(
        rows.begin(), rows.end(), [](auto* a, auto* b) { return a->share() < b->share(); });
    return {group,
            static_cast<int>(rows.size()),
            geometric_mean(rows, &RowResult::share),
            geometric_mean(rows, &RowResult::buffer_share),
            lowest->workload.name,
            lowest->share()};
}

}  // namespace

std::optional<double> relative_cost(const RowResult& row, const std::vector<RowResult>& earlier) {
    for (const RowResult& base : earlier) {
        if (base.workload.name == row.workload.base && base.failure.empty()) {
            return row.ms / row.bytes / (base.ms / base.bytes);
        }
    }
    return std::nullopt;
}

std::vector<GroupSummary> summarize(const std::vector<RowResult>& rows) {
    std::map<std::string, Rows> groups;
    for (const RowResult& row : rows) {
        if (row.workload.memory_bound && row.failure.empty()) {
            groups[row.workload.group].push_back(&row);
        }
    }
    std::vector<GroupSummary> summaries;
    summaries.reserve(groups.size());
    for (const auto& [group, members] : groups) {
        summaries.push_back(summarize_group(group, members));
    }
    return summaries;
}

}  // namespace clresample::bench
