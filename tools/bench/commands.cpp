#include "bench/commands.hpp"

#include "bench/baseline.hpp"
#include "bench/device.hpp"
#include "bench/floor.hpp"
#include "bench/planning.hpp"
#include "bench/report.hpp"
#include "bench/table.hpp"
#include "bench/traffic.hpp"
#include "bench/trial.hpp"

#include <algorithm>
#include <deque>
#include <future>
#include <stdexcept>

namespace clresample::bench {
namespace {

class RowTimer {
public:
    RowTimer(const Runtime& runtime, double seconds)
        : workbench_(runtime), floor_(workbench_, seconds), seconds_(seconds) {}

    void compile_kernels() { workbench_.kernel("gather"); }
    double buffer_bandwidth() { return floor_.buffer_bandwidth(); }

    RowResult run(const Workload& workload, const Planned& planned) {
        RowResult row;
        row.workload = workload;
        row.failure = planned.refusal;
        if (planned.plan) {
            row.kernels = planned.plan->kernels();
            row.scratch_bytes = planned.plan->scratch_bytes();
            try {
                measure(*planned.plan, row);
            } catch (const std::exception& failure) {
                row.failure = failure_text(failure);
            }
        }
        return row;
    }

private:
    void measure(const Plan& plan, RowResult& row) {
        const Trial trial(workbench_, row.workload);
        row.bytes = bytes_moved(row.workload, trial.inputs());
        row.floor_ms = row.bytes / floor_.bandwidth(row.workload);
        row.buffer_floor_ms = row.bytes / floor_.buffer_bandwidth();

        const Action launch = trial.launcher(plan);
        launch();
        trial.check();
        row.ms = workbench_.milliseconds_per(launch, seconds_);
        row.baseline_ms = time_baseline(workbench_, row.workload, seconds_);
    }

    Workbench workbench_;
    Floor floor_;
    double seconds_;
};

std::vector<Plan> plan_or_throw(const Runtime& runtime, const std::vector<Workload>& workloads,
                                std::ostream& progress) {
    const std::vector<Planned> planned = plan_all(runtime, workloads, progress);
    std::vector<Plan> plans;
    for (std::size_t i = 0; i < planned.size(); ++i) {
        if (!planned[i].plan) {
            throw std::runtime_error(workloads[i].name + ": " + planned[i].refusal);
        }
        plans.push_back(*planned[i].plan);
    }
    return plans;
}

}  // namespace

bool run_benchmark(const Runtime& runtime, const Selection& selection, double row_seconds,
                   const Console& console) {
    const DeviceInfo device = describe_device(runtime.device());
    const std::vector<Workload> workloads = select_workloads(selection, device.gpu);
    print_device(console.text(), device);

    RowTimer timer(runtime, row_seconds);
    auto compiling = std::async(std::launch::async, [&] { timer.compile_kernels(); });
    const std::vector<Planned> planned = plan_all(runtime, workloads, console.progress);
    compiling.get();

    const TextTable table(console.text(), workloads, timer.buffer_bandwidth());
    std::vector<RowResult> rows;
    for (std::size_t i = 0; i < workloads.size(); ++i) {
        RowResult row = timer.run(workloads[i], planned[i]);
        if (row.failure.empty()) {
            row.relative_cost = relative_cost(row, rows);
        }
        table.print(row);
        rows.push_back(std::move(row));
    }
    table.print_summary(rows);
    if (console.json) {
        write_json(console.report, device, runtime.cache_info(), rows);
    }
    return std::all_of(rows.begin(), rows.end(),
                       [](const RowResult& row) { return row.failure.empty(); });
}

void warm_cache(const Runtime& runtime, const Selection& selection, const Console& console) {
    const DeviceInfo device = describe_device(runtime.device());
    const std::vector<Workload> workloads = select_workloads(selection, device.gpu);
    print_device(console.text(), device);
    plan_or_throw(runtime, workloads, console.progress);
    if (selection.programs.tier != CLRS_TIER_TUNED &&
        selection.programs.compile != CLRS_COMPILE_NEVER) {
        for (const Workload& workload : workloads) {
            prepare(runtime, workload);
        }
    }
    const clrs_cache_info cache = runtime.cache_info();
    if (console.json) {
        write_json(console.report, device, cache, workloads.size());
    } else {
        console.report << workloads.size() << " workloads: " << cache.compiled
                       << " programs compiled, " << cache.loaded << " already in the cache\n";
    }
}

void tune_workloads(const Runtime& runtime, const Selection& selection, double seconds,
                    const Console& console) {
    const DeviceInfo device = describe_device(runtime.device());
    const std::vector<Workload> workloads = select_workloads(selection, device.gpu);
    print_device(console.text(), device);
    const std::vector<Plan> plans = plan_or_throw(runtime, workloads, console.progress);

    Workbench workbench(runtime);
    std::deque<Trial> trials;
    std::vector<BoundPlan> work;
    std::vector<TunedRow> rows;
    for (std::size_t i = 0; i < workloads.size(); ++i) {
        try {
            work.push_back({plans[i], trials.emplace_back(workbench, workloads[i]).bindings()});
        } catch (const std::exception& failure) {
            throw std::runtime_error(workloads[i].name + ": " + failure_text(failure) +
                                     "; all rows are on the device at once, so try fewer --rows");
        }
        rows.push_back({workloads[i].name});
    }

    TuneOptions options;
    options.seconds = seconds;
    runtime.tune(workbench.queue(), work, options, [&](const clrs_tune_progress& progress) {
        TunedRow& row = rows[progress.plan_index];
        row.default_ms = 1000 * progress.default_seconds;
        row.best_ms = 1000 * progress.best_seconds;
        if (progress.fraction < 1) {
            print_progress(console.progress, progress.fraction, row);
        }
        return false;
    });
    if (console.json) {
        write_json(console.report, device, rows);
    } else {
        print_tuned(console.report, rows);
    }
}

}  // namespace clresample::bench
