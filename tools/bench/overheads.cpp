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

// As an app plans that may not stall: a compile would be an error.
ShapeCosts measure_shapes(const Runtime& runtime, Workload workload) {
    prepare(runtime, workload);
    const std::uint64_t prepared = runtime.cache_info().compiled;
    workload.programs.compile = CLRS_COMPILE_NEVER;
    std::mt19937 random;
    const auto up_to = [&](std::int64_t most) {
        return static_cast<std::int64_t>(random() % most) + 1;
    };
    for (int i = 0; i < random_shape_count; ++i) {
        workload.input = {up_to(4), up_to(64), up_to(1024), up_to(1024)};
        workload.output = {up_to(1024), up_to(1024)};
        make_plan(runtime, workload);
    }
    std::vector<double> times;
    for (int i = 0; i < new_1080p_shapes; ++i) {
        const Shape other{223 + up_to(800), 223 + up_to(1600)};
        workload.input = i % 2 == 0 ? Shape{1, 3, 1080, 1920} : Shape{1, 3, other[0], other[1]};
        workload.output = i % 2 == 0 ? other : Shape{1080, 1920};
        times.push_back(milliseconds_of([&] { make_plan(runtime, workload); }));
    }
    return {workload.name, random_shape_count, runtime.cache_info().compiled - prepared,
            median(times), *std::max_element(times.begin(), times.end())};
}

// One work-group of a copy.
Action bare_launch(Workbench& workbench) {
    constexpr std::size_t items = 64;
    cl::Buffer from = workbench.buffer(items * sizeof(cl_uint4));
    cl::Buffer to = workbench.buffer(items * sizeof(cl_uint4));
    cl::Kernel copy = workbench.kernel("copy_buffer");
    copy.setArg(0, from);
    copy.setArg(1, to);
    copy.setArg(2, cl_uint{1});
    return [from, to, copy, queue = workbench.queue()] {
        queue.enqueueNDRangeKernel(copy, cl::NullRange, items, items);
    };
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
    const Action bare = bare_launch(workbench);
    const Action one_call = [&, resize = describe_resize(workload), from = source_tensor(workload),
                             to = destination_tensor(workload), bound = trial.bindings()] {
        runtime.enqueue(resize, from, to, queue, bound);
    };

    constexpr int rounds = 301;
    std::vector<double> enqueue_times(rounds);
    std::vector<double> bare_times(rounds);
    std::vector<double> one_call_times(rounds);
    for (int i = 0; i < rounds; ++i) {
        enqueue_times[i] = microseconds_per_call(enqueue, queue);
        bare_times[i] = microseconds_per_call(bare, queue);
        one_call_times[i] = microseconds_per_call(one_call, queue);
    }
    trial.check();
    return {median(enqueue_times), median(bare_times), median(one_call_times)};
}

// `cold` has not been compiled in this runtime.
Stall measure_stall(const Runtime& runtime, const Workload& warm, const Workload& cold) {
    Workbench workbench(runtime);
    const Plan plan = make_plan(runtime, warm);
    const Bytes from(source_tensor(warm).extent().bytes);
    Bytes to(destination_tensor(warm).extent().bytes);
    const Action run = [&] { plan.run({from.data(), from.size(), to.data(), to.size()}); };
    const Action bare = [&, launch = bare_launch(workbench)] {
        launch();
        workbench.queue().finish();
    };
    run();
    bare();

    const std::shared_future<void> compiling =
        std::async(std::launch::async, [&] { make_plan(runtime, cold); });
    const auto longest = [compiling](const Action& action) {
        double ms = 0;
        while (compiling.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready) {
            ms = std::max(ms, milliseconds_of(action));
        }
        return ms;
    };
    std::future<double> bare_ms = std::async(std::launch::async, longest, bare);
    const Stall stall{longest(run), bare_ms.get()};
    compiling.get();
    return stall;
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
    for (const Workload& kind : kinds) {
        overheads.shapes.push_back(measure_shapes(runtime, kind));
    }
    overheads.enqueue = measure_enqueue(runtime, kinds.front());
    overheads.stall = measure_stall(runtime, kinds.front(), kinds.at(2));
    if (console.json) {
        write_json(console.report, overheads);
    } else {
        print_overheads(console.report, overheads);
    }
}

}  // namespace clresample::bench
