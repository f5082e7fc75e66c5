#include "bench/report.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>
#include <string>

namespace clresample::bench {
namespace {

constexpr int column_width = 10;

std::string fixed(double value, int decimals) {
    std::ostringstream text;
    text << std::fixed << std::setprecision(decimals) << value;
    return text.str();
}

std::string percent(double share) {
    return fixed(100 * share, 1) + "%";
}

void print_cells(std::ostream& out, const std::vector<std::string>& cells) {
    for (const std::string& cell : cells) {
        out << ' ' << std::right << std::setw(column_width - 1) << cell;
    }
}

void print_kernels(std::ostream& out, const RowResult& row) {
    if (row.baseline_ms) {
        out << "  (baseline " << fixed(*row.baseline_ms, 4) << " ms)";
    }
    const char* separator = "  ";
    for (const Plan::Kernel& kernel : row.kernels) {
        out << separator << kernel.name << ' ' << kernel.options;
        separator = "; ";
    }
    if (row.scratch_bytes != 0) {
        out << "; " << row.scratch_bytes << " bytes of scratch";
    }
}

void print_group(std::ostream& out, const GroupSummary& summary) {
    out << (summary.group.empty() ? "" : summary.group + ": ") << summary.rows
        << " memory-bound rows reach " << percent(summary.share) << " of the floor and "
        << percent(summary.buffer_share) << " of the buffer floor (geometric means); the lowest is "
        << summary.lowest_row << " at " << percent(summary.lowest_share) << '\n';
}

void print_steepest_cliff(std::ostream& out, const std::vector<RowResult>& rows) {
    const auto steepest = std::max_element(rows.begin(), rows.end(), [](auto& a, auto& b) {
        return a.relative_cost < b.relative_cost;
    });
    if (steepest != rows.end() && steepest->relative_cost) {
        out << "the costliest variation is " << steepest->workload.name << " at "
            << fixed(*steepest->relative_cost, 2) << " times its base for each byte\n";
    }
}

void print_startup(std::ostream& out, const Startup& startup) {
    out << "first result, driver's cache " << (startup.driver_cache ? "on" : "off") << ": cold "
        << fixed(startup.cold.ms, 1) << " ms (" << startup.cold.compiled
        << " compiled), second process " << fixed(startup.second.ms, 1) << " ms ("
        << startup.second.compiled << " compiled, " << startup.second.loaded << " loaded), "
        << fixed(startup.cold.ms / startup.second.ms, 1) << " times faster\n";
}

}  // namespace

void print_device(std::ostream& out, const DeviceInfo& device) {
    out << "device: " << device.name << " (" << device.platform << ", driver " << device.driver
        << ", " << device.compute_units << " compute units)" << std::endl;
}

TextTable::TextTable(std::ostream& out, const std::vector<Workload>& workloads,
                     double buffer_bandwidth)
    : out_(out) {
    const std::string title = "workload";
    name_width_ = static_cast<int>(title.size());
    for (const Workload& workload : workloads) {
        name_width_ = std::max(name_width_, static_cast<int>(workload.name.size()));
        has_bases_ = has_bases_ || !workload.base.empty();
    }
    out_ << "buffer copy: " << fixed(buffer_bandwidth / 1e6, 1) << " GB/s\n\n"
         << std::left << std::setw(name_width_) << title;
    print_cells(out_, {"batch", "MB", "ms", "floor ms", "of floor", "of buffer",
                       has_bases_ ? "cost/base" : "bound"});
    out_ << "  kernels" << std::endl;
}

void TextTable::print(const RowResult& row) const {
    out_ << std::left << std::setw(name_width_) << row.workload.name;
    if (!row.failure.empty()) {
        out_ << "  FAILED: " << row.failure;
    } else {
        const std::string cost = row.relative_cost ? fixed(*row.relative_cost, 2) : "-";
        print_cells(out_, {std::to_string(row.workload.input[0]), fixed(row.bytes / 1e6, 1),
                           fixed(row.ms, 4), fixed(row.floor_ms, 4), percent(row.share()),
                           percent(row.buffer_share()),
                           has_bases_ ? cost : row.workload.cells.at("bound")});
    }
    print_kernels(out_, row);
    out_ << std::endl;
}

void TextTable::print_summary(const std::vector<RowResult>& rows) const {
    out_ << '\n';
    for (const GroupSummary& summary : summarize(rows)) {
        print_group(out_, summary);
    }
    print_steepest_cliff(out_, rows);
    const auto failed = std::count_if(rows.begin(), rows.end(),
                                      [](const RowResult& row) { return !row.failure.empty(); });
    if (failed != 0) {
        out_ << failed << " of " << rows.size() << " rows FAILED and are left out of these\n";
    }
}

void print_overheads(std::ostream& out, const Overheads& overheads) {
    print_device(out, overheads.device);
    for (const Startup& startup : overheads.startups) {
        print_startup(out, startup);
    }
    for (const ShapeCosts& costs : overheads.shapes) {
        out << costs.kind << ": once prepared, " << costs.random_shapes << " random shapes compile "
            << costs.programs << " programs; a new 1080p shape plans in " << fixed(costs.plan_ms, 3)
            << " ms, at worst " << fixed(costs.worst_plan_ms, 3) << '\n';
    }
    const auto [enqueue, bare, one_call] = overheads.enqueue;
    out << "enqueue: " << fixed(enqueue, 2) << " us against " << fixed(bare, 2)
        << " us for a bare launch, " << fixed(enqueue - bare, 2) << " us more\n"
        << "one call without a plan: " << fixed(one_call, 2) << " us, "
        << fixed(one_call - enqueue, 2) << " us more than an enqueue\n"
        << "beside a cold compile, the longest warm run takes " << fixed(overheads.stall.run_ms, 1)
        << " ms, and the longest bare launch " << fixed(overheads.stall.bare_ms, 1) << " ms\n";
}

void print_checked(std::ostream& out, const CheckedRow& row) {
    out << std::left << std::setw(16) << row.name << tier_name(row.tier) << "  "
        << row.verdict_name() << (row.reason.empty() ? "" : ": " + row.reason);
    if (row.ms) {
        print_cells(out, {fixed(*row.ms, 3)});
        out << " ms";
    }
    for (const Plan::Kernel& kernel : row.kernels) {
        out << "  " << kernel.name;
    }
    if (row.baseline_ms) {
        out << "  (baseline " << fixed(*row.baseline_ms, 3) << " ms)";
    }
    out << std::endl;
}

void print_progress(std::ostream& out, double fraction, const TunedRow& row) {
    out << '[' << static_cast<int>(100 * fraction) << "%] " << row.name << ": "
        << fixed(row.best_ms, 4) << " ms" << std::endl;
}

void print_tuned(std::ostream& out, const std::vector<TunedRow>& rows) {
    const std::string title = "workload";
    auto width = static_cast<int>(title.size());
    for (const TunedRow& row : rows) {
        width = std::max(width, static_cast<int>(row.name.size()));
    }
    out << '\n' << std::left << std::setw(width) << title;
    print_cells(out, {"before ms", "after ms", "speed-up"});
    for (const TunedRow& row : rows) {
        out << '\n' << std::left << std::setw(width) << row.name;
        if (row.best_ms == 0) {
            out << "  not timed";
        } else {
            print_cells(out, {fixed(row.default_ms, 4), fixed(row.best_ms, 4),
                              fixed(row.default_ms / row.best_ms, 2)});
        }
    }
    out << '\n';
}

}  // namespace clresample::bench
