// The other process in the cache's tests: cache_worker JOB FOLDER. It exits with 0 if its results
// were right.
#include "cache/scratch.hpp"
#include "cache/session.hpp"
#include "device/threads.hpp"

#ifndef _WIN32
#include "cache/full_disk.hpp"
#endif

#include <chrono>
#include <csignal>
#include <functional>
#include <iostream>

using namespace clrs;

namespace {

bool run_on_all_grids(const CacheSettings& settings) {
    Session session(settings);
    const auto program = session.cache.program(ramp::spec());
    std::cerr << "planned" << std::endl;
    bool right = true;
    for (const cl_int count : {1, 5000, 70'000, 300'000}) {
        right = right && ramp::is_right(*session.device, *program, 1, count);
    }
    std::cerr << session.counts() << std::endl;
    return right;
}

bool outlive_another_user_of_the_binary(const CacheSettings& settings) {
    Session session(settings);
    const auto program = session.cache.program(ramp::spec());
    const bool other_was_right = Session(settings).gets_right_result();
    std::cerr << "planned" << std::endl;
    return other_was_right && ramp::is_right(*session.device, *program, 1, 300'000);
}

bool run_on_two_devices_of_one_context(const CacheSettings& settings) {
    const cl::Platform platform(ramp::open_device()->handle().getInfo<CL_DEVICE_PLATFORM>());
    std::vector<cl::Device> devices;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    const cl::Context context(devices);
    Session first(settings, std::make_shared<Device>(context, devices.at(0)));
    Session second(settings, std::make_shared<Device>(context, devices.at(1)));
    const int successes = count_successes_in_threads(
        2, [&](int index) { return (index == 0 ? first : second).gets_right_result(); });
    std::cerr << first.counts() << "; " << second.counts() << std::endl;

    const Failure stranger = failure_of([&] { Device(cl::Context(devices[0]), devices[1]); });
    return successes == 2 && stranger.status() == CLRS_INVALID;
}

#ifndef _WIN32
bool die_while_writing(CacheSettings settings) {
    const rlimit no_core_file{};
    setrlimit(RLIMIT_CORE, &no_core_file);
    settings.log.callback = [](void*, clrs_log_level level, const char* message) {
        std::signal(SIGXFSZ, SIG_DFL);  // PoCL's compiler installs a handler
        fill_disk_after_compile(nullptr, level, message);
    };
    return Session(settings).gets_right_result();
}
#endif

bool write_until_killed(const CacheSettings& settings) {
    const auto abandoned = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    Store store(settings);
    Entry entry = *item("busy").entry;
    for (unsigned char fill = 0; std::chrono::steady_clock::now() < abandoned; ++fill) {
        entry.payload.assign(1 << 20, static_cast<char>(fill));
        store.put({std::make_shared<Entry>(entry), nullptr});
    }
    return false;
}

}  // namespace

int main(int argc, char** argv) try {
    const std::map<std::string, std::function<bool(const CacheSettings&)>> jobs{
        {"run", run_on_all_grids},
        {"outlive", outlive_another_user_of_the_binary},
        {"two-devices", run_on_two_devices_of_one_context},
#ifndef _WIN32
        {"die-while-writing", die_while_writing},
#endif
        {"write-until-killed", write_until_killed}};
    require(argc == 3, "usage: cache_worker JOB FOLDER");
    return jobs.at(argv[1])({argv[2], plenty, plenty, {}}) ? 0 : 1;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << std::endl;
    return 1;
}
