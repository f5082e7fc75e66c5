#include "bench/baseline.hpp"
#include "bench/check.hpp"
#include "bench/commands.hpp"
#include "bench/embedded.hpp"
#include "bench/planning.hpp"
#include "bench/report.hpp"
#include "bench/table.hpp"
#include "bench/trial.hpp"

namespace clresample::bench {
namespace {

using Verdict = CheckedRow::Verdict;

constexpr double row_seconds = 0.05;

template <class Check>
void judge(CheckedRow& row, const Check& check) {
    try {
        check();
    } catch (const WrongResult& wrong) {
        row.verdict = Verdict::wrong;
        row.reason = wrong.what();
    } catch (const std::exception& failure) {
        row.verdict = Verdict::failed;
        row.reason = failure_text(failure);
    }
}

// A device may lack images, and a plain program stands in for a tuned one that does not build.
Verdict verdict_on_refusal(clrs_status status, clrs_tier tier) {
    const bool is_lacking = status == CLRS_UNSUPPORTED || status == CLRS_IMAGE_TOO_LARGE ||
                            (status == CLRS_DRIVER_FAILURE && tier == CLRS_TIER_TUNED);
    return is_lacking ? Verdict::not_offered : Verdict::failed;
}

CheckedRow check_workload(Workbench& workbench, const Workload& workload, const Planned& planned) {
    CheckedRow row;
    row.name = workload.name;
    row.tier = workload.programs.tier;
    if (!planned.plan) {
        row.verdict = verdict_on_refusal(planned.status, row.tier);
        row.reason = planned.refusal;
        return row;
    }
    row.kernels = planned.plan->kernels();
    if (row.kernels.front().tier != row.tier) {
        row.verdict = Verdict::not_offered;
        row.reason = "no tuned kernel suits this device";
        return row;
    }
    judge(row, [&] {
        const Trial trial(workbench, workload);
        const Action launch = trial.launcher(*planned.plan);
        launch();
        trial.check();
        row.ms = workbench.milliseconds_per(launch, row_seconds);
        if (row.tier == CLRS_TIER_PLAIN) {
            row.baseline_ms = time_baseline(workbench, workload, row_seconds);
        }
    });
    return row;
}

// No workload writes a grid. This one swaps x and y, and doubles the new y.
CheckedRow check_affine_grid(const Runtime& runtime, const ProgramChoice& programs) {
    CheckedRow row;
    row.name = "affine-grid";
    judge(row, [&] {
        const std::array<float, 6> matrix{0, 1, 0, 2, 0, 0};
        std::array<float, 8> grid{};
        const Plan plan =
            runtime.plan_affine_grid(programs.applied_to(Sample(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR)),
                                     Tensor(CLRS_F32, {1, 2, 3}), Tensor(CLRS_F32, {1, 2, 2, 2}));
        row.kernels = plan.kernels();
        plan.run({nullptr, 0, grid.data(), sizeof grid, matrix.data(), sizeof matrix});
        if (grid != std::array<float, 8>{-0.5, -1, -0.5, 1, 0.5, -1, 0.5, 1}) {
            throw WrongResult("the grid of a matrix is wrong");
        }
    });
    return row;
}

std::vector<Workload> in_each_tier(const Selection& selection) {
    std::vector<Workload> workloads;
    for (Workload workload :
         select_workloads(parse_table(embedded::selftest, "built-in table"), selection, false)) {
        for (const clrs_tier tier : {CLRS_TIER_PLAIN, CLRS_TIER_TUNED}) {
            if (selection.programs.tier == CLRS_TIER_AUTO || selection.programs.tier == tier) {
                workload.programs.tier = tier;
                workloads.push_back(workload);
            }
        }
    }
    return workloads;
}

}  // namespace

bool run_selftest(const Runtime& runtime, const Selection& selection, const Console& console) {
    const DeviceInfo device = describe_device(runtime.device());
    const std::vector<Workload> workloads = in_each_tier(selection);
    print_device(console.text(), device);
    const std::vector<Planned> planned = plan_all(runtime, workloads, console.progress);

    Workbench workbench(runtime);
    std::vector<CheckedRow> rows;
    for (std::size_t i = 0; i < workloads.size(); ++i) {
        print_checked(console.text(),
                      rows.emplace_back(check_workload(workbench, workloads[i], planned[i])));
    }
    if (selection.rows.empty()) {
        print_checked(console.text(),
                      rows.emplace_back(check_affine_grid(runtime, selection.programs)));
    }
    const auto is_right = [](const CheckedRow& row) { return row.verdict == Verdict::right; };
    const bool passed = std::any_of(rows.begin(), rows.end(), is_right) &&
                        std::none_of(rows.begin(), rows.end(), std::mem_fn(&CheckedRow::is_fault));
    console.text() << (passed ? "passed" : "FAILED") << '\n';
    if (console.json) {
        write_json(console.report, device, rows, passed);
    }
    return passed;
}

}  // namespace clresample::bench
