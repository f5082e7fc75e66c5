#include "support/device.hpp"

#include "support/opencl.hpp"

#include <cstdlib>
#include <iostream>
#include <map>

namespace support {
namespace {

constexpr const char* class_variable = "CLRESAMPLE_DEVICE_CLASS";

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

clresample::Runtime create_as(const std::string& device_class) {
    const clresample::Runtime& shared = runtime();
    const std::string before = setting(class_variable);
    setenv(class_variable, device_class.c_str(), 1);
    clresample::Runtime result(shared.context(), shared.device());
    before.empty() ? unsetenv(class_variable) : setenv(class_variable, before.c_str(), 1);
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

const clresample::Runtime& runtime_of_class(const std::string& device_class) {
    static auto& runtimes = kept(std::map<std::string, clresample::Runtime>());
    if (runtimes.count(device_class) == 0) {
        runtimes.emplace(device_class, create_as(device_class));
    }
    return runtimes.at(device_class);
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
