#include "bench/startup.hpp"

#include "bench/trial.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <stdexcept>
#include <system_error>

namespace clresample::bench {
namespace {

namespace fs = std::filesystem;

class TemporaryFolder {
public:
    TemporaryFolder() : path_(fs::temp_directory_path() / "clresample-bench-XXXXXX") {
        if (mkdtemp(path_.data()) == nullptr) {
            throw std::system_error(errno, std::generic_category(), "cannot create " + path_);
        }
    }
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder() {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
    }

    [[nodiscard]] fs::path path() const { return path_; }

private:
    std::string path_;
};

void configure_driver_cache(bool enabled, const fs::path& folder) {
    setenv("POCL_KERNEL_CACHE", enabled ? "1" : "0", 1);
    setenv("POCL_CACHE_DIR", (folder / "pocl").c_str(), 1);
    setenv("CUDA_CACHE_DISABLE", enabled ? "0" : "1", 1);
    setenv("CUDA_CACHE_PATH", (folder / "cuda").c_str(), 1);
}

FirstResult time_first_result(const std::string& device, const Workload& workload,
                              const fs::path& folder) {
    const std::string cache_dir = folder / "clresample";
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

// The child leaves its figures, or the cause of its failure, in a file.
FirstResult in_new_process(const std::function<FirstResult()>& measure, const fs::path& file) {
    const pid_t child = fork();
    if (child < 0) {
        throw std::system_error(errno, std::generic_category(), "cannot start a process");
    }
    if (child == 0) {
        try {
            const FirstResult result = measure();
            std::ofstream(file) << result.ms << ' ' << result.compiled << ' ' << result.loaded;
            _exit(EXIT_SUCCESS);
        } catch (const std::exception& failure) {
            std::ofstream(file) << failure_text(failure);
            _exit(EXIT_FAILURE);
        }
    }
    int status = 0;
    if (waitpid(child, &status, 0) != child || !WIFEXITED(status)) {
        throw std::runtime_error("the process that measures start-up was killed");
    }
    std::ifstream answer(file);
    FirstResult result;
    if (WEXITSTATUS(status) != EXIT_SUCCESS ||
        !(answer >> result.ms >> result.compiled >> result.loaded)) {
        throw std::runtime_error("cannot measure start-up: " +
                                 std::string(std::istreambuf_iterator<char>(answer), {}));
    }
    return result;
}

}  // namespace

Startup measure_startup(const std::string& device, const Workload& workload, bool driver_cache) {
    const TemporaryFolder folder;
    const auto measure = [&] {
        configure_driver_cache(driver_cache, folder.path());
        return time_first_result(device, workload, folder.path());
    };
    const FirstResult cold = in_new_process(measure, folder.path() / "cold");
    return {driver_cache, cold, in_new_process(measure, folder.path() / "second")};
}

}  // namespace clresample::bench
