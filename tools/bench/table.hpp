// Tables of workloads: a line that names the columns, and a row for each workload.
#pragma once

#include "bench/commands.hpp"
#include "bench/workload.hpp"

#include <string>
#include <vector>

namespace clresample::bench {

// Throws a message that starts with `origin` and the line.
std::vector<Workload> parse_table(const std::string& text, const std::string& origin);

// The chosen rows, with the batch and storage that they are to run with.
std::vector<Workload> select_workloads(const Selection& selection, bool on_gpu);
std::vector<Workload> select_workloads(const std::vector<Workload>& table,
                                       const Selection& selection, bool on_gpu);

}  // namespace clresample::bench
