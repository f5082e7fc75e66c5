#include "bench/startup.hpp"

#include "bench/trial.hpp"
#include "platform/platform.hpp"
#include "platform/signals.hpp"
#include "platform/temporary_folder.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <stdexcept>

namespace clresample::bench {
namespace {

namespace fs = std::filesystem;

void configure_driver_cache(bool enabled, const fs::path& folder) {
    platform::set_variable("POCL_KERNEL_CACHE", enabled ? "1" : "0");
    platform::set_variable("POCL_CACHE_DIR", (folder / "pocl").u8string());
    platform::set_variable("CUDA_CACHE_DISABLE", enabled ? "0" : "1");
    platform::set_variable("CUDA_CACHE_PATH", (folder / "cuda").u8string());
}

FirstResult time_first_result(const std::string& device, const Workload& workload,
                              const fs::path& folder) {
    const std::string cache_dir = (folder / "clresample").u8string();
    RuntimeOptions options;
    options.cache_dir = cache_dir.c_str();
    const Runtime runtime = Runtime::open(device, options);
    Workbench workbench(runtime);
    const Trial trial(workbench, workload);
    const double ms = milliseconds_of([&] {
        trial.launcher(make_plan(runtime, workload))();
        workbench.queue().finish();
    });
    trial.check();
    const clrs_cache_info cache = runtime.cache_info();
    return {ms, cache.compiled, cache.loaded};
}

// A child's one argument is its file, so the file's name says whether the driver may cache.
constexpr const char* with_driver_cache = "with-driver-cache";
constexpr const char* without_driver_cache = "without-driver-cache";

// Leaves the figures, or the cause of a failure, in `file`.
int measure_into(const fs::path& file, const std::string& device, const Workload& workload) {
    try {
        configure_driver_cache(file.filename() == with_driver_cache, file.parent_path());
        const FirstResult result = time_first_result(device, workload, file.parent_path());
        std::ofstream(file) << result.ms << ' ' << result.compiled << ' ' << result.loaded;
        return EXIT_SUCCESS;
    } catch (const std::exception& failure) {
        std::ofstream(file) << failure_text(failure);
        return EXIT_FAILURE;
    }
}

FirstResult in_new_process(const platform::Job& measure, const fs::path& file) {
    const int status = platform::run_in_new_process(measure, file.u8string());
    if (status < 0) {
        throw std::runtime_error("the process that measures start-up was killed");
    }
    std::ifstream answer(file);
    FirstResult result;
    if (status != EXIT_SUCCESS || !(answer >> result.ms >> result.compiled >> result.loaded)) {
        throw std::runtime_error("cannot measure start-up: " +
                                 std::string(std::istreambuf_iterator<char>(answer), {}));
    }
    return result;
}

}  // namespace

Startup measure_startup(const std::string& device, const Workload& workload, bool driver_cache) {
    const auto measure = [&](const std::string& file) {
        return measure_into(fs::u8path(file), device, workload);
    };
    platform::exit_if_new_process(measure);
    const platform::HeldSignals signals;  // until the folder is removed
    const platform::TemporaryFolder folder("clresample-bench-");
    const fs::path file = folder.path() / (driver_cache ? with_driver_cache : without_driver_cache);
    const FirstResult cold = in_new_process(measure, file);
    return {driver_cache, cold, in_new_process(measure, file)};
}

}  // namespace clresample::bench
