#include "bench/planning.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>
#include <thread>

namespace clresample::bench {
namespace {

Planned try_to_plan(const Runtime& runtime, const Workload& workload) {
    try {
        return {make_plan(runtime, workload), ""};
    } catch (const Error& error) {
        return {std::nullopt, error.what(), error.status()};
    }
}

}  // namespace

std::vector<Planned> plan_all(const Runtime& runtime, const std::vector<Workload>& workloads,
                              std::ostream& progress) {
    std::vector<Planned> planned(workloads.size());
    std::atomic<std::size_t> next{0};
    std::mutex printing;
    std::size_t done = 0;
    const auto work = [&] {
        for (std::size_t i = next++; i < workloads.size(); i = next++) {
            planned[i] = try_to_plan(runtime, workloads[i]);
            const std::lock_guard<std::mutex> lock(printing);
            progress << '[' << ++done << '/' << workloads.size() << "] " << workloads[i].name
                     << (planned[i].plan ? " planned" : " refused") << std::endl;
        }
    };
    std::vector<std::future<void>> workers(std::max(1U, std::thread::hardware_concurrency()));
    for (auto& worker : workers) {
        worker = std::async(std::launch::async, work);
    }
    for (auto& worker : workers) {
        worker.get();
    }
    return planned;
}

}  // namespace clresample::bench
