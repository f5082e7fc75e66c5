#include "support/device.hpp"

#include "platform/platform.hpp"
#include "support/opencl.hpp"

#include <cstdlib>
#include <iostream>
#include <map>

namespace support {
namespace {

constexpr const char* class_variable = "CLRESAMPLE_DEVICE_CLASS";
constexpr const char* launch_variable = "CLRESAMPLE_LAUNCH";
constexpr const char* tier_variable = "CLRESAMPLE_TIER";
constexpr const char* trace_variable = "CLRESAMPLE_TEST_TRACE";

// Some drivers are already gone when static objects are destroyed, so these never are.
template <class Object>
Object& kept(Object object) {
    return *new Object(std::move(object));
}

clresample::Runtime open_and_announce() {
    auto result = clresample::Runtime::open(setting("CLRESAMPLE_TEST_DEVICE"));
    const cl::Device device(result.device(), true);
    std::cout << "device: " << device.getInfo<CL_DEVICE_NAME>() << ", driver "
              << device.getInfo<CL_DRIVER_VERSION>() << ", kernels for "
              << setting(class_variable, "its own") << " class" << std::endl;
    return result;
}

// Returns the value that it replaces.
std::string exchange_setting(const char* name, const std::string& value) {
    std::string before = setting(name);
    clresample::platform::set_variable(name, value);
    return before;
}

using Settings = std::map<const char*, std::string>;

clresample::Runtime create_with(Settings settings) {
    const clresample::Runtime& shared = runtime();
    const auto exchange_all = [&] {
        for (auto& [name, value] : settings) {
            value = exchange_setting(name, value);
        }
    };
    exchange_all();
    clresample::Runtime result(shared.context(), shared.device());
    exchange_all();
    return result;
}

}  // namespace

std::string setting(const char* name, const std::string& otherwise) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : otherwise;
}

const clresample::Runtime& runtime() {
    static const auto& shared = kept(open_and_announce());
    return shared;
}

bool device_is_gpu() {
    const auto type = cl::Device(runtime().device(), true).getInfo<CL_DEVICE_TYPE>();
    return (type & (CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_CPU)) == CL_DEVICE_TYPE_GPU;
}

const clresample::Runtime& runtime_of_class(const std::string& device_class,
                                            const std::string& launch_shape, bool traces) {
    static auto& runtimes = kept(std::map<Settings, clresample::Runtime>());
    const bool plain = device_class == "plain";
    const Settings settings{{class_variable, plain ? "" : device_class},
                            {tier_variable, plain ? "plain" : ""},
                            {launch_variable, launch_shape},
                            {trace_variable, traces ? "1" : ""}};
    if (runtimes.count(settings) == 0) {
        runtimes.emplace(settings, create_with(settings));
    }
    return runtimes.at(settings);
}

const cl::Context& context() {
    static const auto& shared = kept(cl::Context(runtime().context(), true));
    return shared;
}

const cl::CommandQueue& queue() {
    static const auto& shared =
        kept(cl::CommandQueue(context(), cl::Device(runtime().device(), true)));
    return shared;
}

}  // namespace support
