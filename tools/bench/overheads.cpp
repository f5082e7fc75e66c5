#include "bench/commands.hpp"
#include "bench/report.hpp"
#include "bench/startup.hpp"
#include "bench/table.hpp"
#include "bench/trial.hpp"

#include <future>
#include <random>

namespace clresample::bench {
namespace {

constexpr int random_shape_count = 1000;
constexpr int new_1080p_shapes = 200;

// The first row, which is small enough that its kernel's time does not count, also serves to
// measure start-up and enqueues.
constexpr const char* kinds_table =
    "name\top\tdtype\tlayout\tinput\toutput\tlike\tmode\toptions\tgpu_batch\tbound\n"
    "linear f32 nchw\tresize\tf32\tnchw\t1,3,32,32\t64,64\ttorch\tlinear\t-\t1\tmemory\n"
    "nearest f16 nhwc\tresize\tf16\tnhwc\t1,3,32,32\t64,64\ttorch\tnearest\t-\t1\tmemory\n"
    "antialias u8 nhwc\tresize\tu8\tnhwc\t1,3,32,32\t64,64\tpillow\tcubic\tantialias\t1\tcompute\n"
    "grid f32 nchw\tgrid\tf32\tnchw\t1,3,32,32\t64,64\ttorch\tlinear\tzeros\t1\tmemory\n";

RuntimeOptions without_disk() {
    RuntimeOptions options;
    options.cache_disk_bytes = 0;
    return options;
}

std::uint64_t programs_for_random_shapes(const Runtime& runtime, Workload workload) {
    std::mt19937 random;
    const auto up_to = [&](std::int64_t most) {
        return static_cast<std::int64_t>(random() % most) + 1;
    };
    for (int i = 0; i < random_shape_count; ++i) {
        workload.input = {up_to(4), up_to(64), up_to(1024), up_to(1024)};
        workload.output = {up_to(1024), up_to(1024)};
        make_plan(runtime, workload);
    }
    return runtime.cache_info().compiled;
}

// The median leaves out the few plans that compile.
double milliseconds_to_plan_1080p(const Runtime& runtime, Workload workload) {
    std::vector<double> times;
    workload.output = {1080, 1920};
    for (int i = 0; i < new_1080p_shapes; ++i) {
        workload.input = {1, 3, 620 + i, 1180 + i};
        times.push_back(milliseconds_of([&] { make_plan(runtime, workload); }));
    }
    return median(times);
}

// The kinds compile side by side, each in a runtime of its own, and are then timed alone.
std::vector<ShapeCosts> measure_shapes(const Runtime& shared, const std::vector<Workload>& kinds) {
    std::vector<Runtime> runtimes;
    std::vector<std::future<std::uint64_t>> programs;
    for (const Workload& kind : kinds) {
        runtimes.emplace_back(shared.context(), shared.device(), without_disk());
        programs.push_back(
            std::async(std::launch::async, programs_for_random_shapes, runtimes.back(), kind));
    }
    std::vector<ShapeCosts> costs(kinds.size());
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        costs[i] = {kinds[i].name, random_shape_count, programs[i].get()};
    }
    for (std::size_t i = 0; i < kinds.size(); ++i) {
        costs[i].plan_ms = milliseconds_to_plan_1080p(runtimes[i], kinds[i]);
    }
    return costs;
}

// Of a short burst into an empty queue, so that the call never waits for room in it.
double microseconds_per_call(const Action& call, const cl::CommandQueue& queue) {
    constexpr int burst = 32;
    queue.finish();
    const double ms = milliseconds_of([&] {
        for (int i = 0; i < burst; ++i) {
            call();
        }
    });
    return 1000 * ms / burst;
}

EnqueueCost measure_enqueue(const Runtime& runtime, const Workload& workload) {
    Workbench workbench(runtime);
    const cl::CommandQueue& queue = workbench.queue();
    const Trial trial(workbench, workload);
    const Action enqueue = trial.launcher(make_plan(runtime, workload));

    constexpr std::size_t items = 64;
    const cl::Buffer from = workbench.buffer(items * sizeof(cl_uint4));
    const cl::Buffer to = workbench.buffer(items * sizeof(cl_uint4));
    cl::Kernel copy = workbench.kernel("copy_buffer");
    copy.setArg(0, from);
    copy.setArg(1, to);
    copy.setArg(2, cl_uint{1});
    const Action bare = [&] { queue.enqueueNDRangeKernel(copy, cl::NullRange, items, items); };

    constexpr int rounds = 301;
    std::vector<double> enqueue_times(rounds);
    std::vector<double> bare_times(rounds);
    for (int i = 0; i < rounds; ++i) {
        enqueue_times[i] = microseconds_per_call(enqueue, queue);
        bare_times[i] = microseconds_per_call(bare, queue);
    }
    trial.check();
    return {median(enqueue_times), median(bare_times)};
}

}  // namespace

void run_overheads(const std::string& device, const Console& console) {
    const std::vector<Workload> kinds = parse_table(kinds_table, "built-in table");
    Overheads overheads;
    for (const bool driver_cache : {false, true}) {
        console.progress << "starting twice with the driver's cache "
                         << (driver_cache ? "on" : "off") << std::endl;
        overheads.startups.push_back(measure_startup(device, kinds.front(), driver_cache));
    }
    const Runtime runtime = Runtime::open(device, without_disk());
    overheads.device = describe_device(runtime.device());
    console.progress << "planning random shapes" << std::endl;
    overheads.shapes = measure_shapes(runtime, kinds);
    overheads.enqueue = measure_enqueue(runtime, kinds.front());
    if (console.json) {
        write_json(console.report, overheads);
    } else {
        print_overheads(console.report, overheads);
    }
}

}  // namespace clresample::bench
