#include "faults/driver.hpp"

#include "device/opencl_calls.hpp"

#include <dlfcn.h>

#include <string_view>
#include <utility>

namespace driver {
namespace {

int calls_until_failure = 0;
std::string failed_call;
std::map<const void*, int> held;
std::map<cl_device_info, std::string> answers;

void count(const void* handle, int change) {
    held[handle] += change;
    if (handle == nullptr || held[handle] == 0) {
        held.erase(handle);
    }
}

void* real_function(const char* name) {
    static void* const library = dlopen("libOpenCL.so.1", RTLD_NOW);
    return dlsym(library, name);
}

bool is_due_to_fail(std::string_view name) {
    if (calls_until_failure == 0 || --calls_until_failure > 0) {
        return false;
    }
    failed_call = name;
    return true;
}

template <class Argument>
void count_if_event([[maybe_unused]] Argument argument) {
    if constexpr (std::is_same_v<Argument, cl_event*>) {
        count(argument != nullptr ? *argument : nullptr, 1);
    }
}

// For the calls that return a new object or mapping, and an error through their last argument.
template <class Result, class... Arguments>
Result* intercept(std::string_view name, Result* (*real)(Arguments...), Arguments... arguments) {
    if (is_due_to_fail(name)) {
        if (cl_int* error = std::get<sizeof...(Arguments) - 1>(std::tuple(arguments...))) {
            *error = injected_error;
        }
        return nullptr;
    }
    Result* made = real(arguments...);
    if (made != nullptr) {
        count(made, 1);
        (count_if_event(arguments), ...);
    }
    return made;
}

template <class... Arguments>
cl_int intercept(std::string_view name, cl_int (*real)(Arguments...), Arguments... arguments) {
    if constexpr (std::is_same_v<decltype(real), decltype(&clEnqueueUnmapMemObject)>) {
        count(std::get<2>(std::tuple(arguments...)), -1);
    }
    const cl_int code = is_due_to_fail(name) ? injected_error : real(arguments...);
    if (code == CL_SUCCESS) {
        (count_if_event(arguments), ...);
    }
    return code;
}

// For retains, releases, clFlush and clFinish.
template <class Object>
cl_int intercept(std::string_view name, cl_int (*real)(Object*), Object* handle) {
    const bool fails = is_due_to_fail(name);
    if (name.find("clRelease") == 0) {
        count(handle, -1);
        const cl_int code = real(handle);
        return fails ? injected_error : code;
    }
    if (fails) {
        return injected_error;
    }
    if (name.find("clRetain") == 0) {
        count(handle, 1);
    }
    return real(handle);
}

cl_int intercept(std::string_view name, decltype(&clGetDeviceInfo) real, cl_device_id device,
                 cl_device_info question, size_t room, void* value, size_t* size) {
    if (is_due_to_fail(name)) {
        return injected_error;
    }
    const auto answer = answers.find(question);
    if (answer == answers.end()) {
        return real(device, question, room, value, size);
    }
    if (value != nullptr) {
        answer->second.copy(static_cast<char*>(value), room);
    }
    if (size != nullptr) {
        *size = answer->second.size();
    }
    return CL_SUCCESS;
}

void* intercept(std::string_view name, decltype(&clGetExtensionFunctionAddressForPlatform) real,
                cl_platform_id platform, const char* function) {
    return is_due_to_fail(name) ? nullptr : real(platform, function);
}

template <class Function>
auto intercepted(Function* function, const char* name) {
    return [=](auto... arguments) {
        if (auto replaced = replacements().extract(reinterpret_cast<void*>(function))) {
            auto result = std::any_cast<std::function<Function>>(replaced.mapped())(arguments...);
            replacements().insert(std::move(replaced));
            return result;
        }
        return intercept(name, reinterpret_cast<Function*>(real_function(name)), arguments...);
    };
}

}  // namespace

void fail_call(int number) {
    calls_until_failure = number;
}

std::string stop_failing() {
    calls_until_failure = 0;
    return std::exchange(failed_call, "");
}

std::map<const void*, int> references() {
    return held;
}

std::map<void*, std::any>& replacements() {
    // Never destroyed: CLHPP's statics release their objects at exit.
    static auto* const replaced = new std::map<void*, std::any>;
    return *replaced;
}

Answer::Answer(cl_device_info question, std::string bytes) : question_(question) {
    answers[question] = std::move(bytes);
}

Answer::~Answer() {
    answers.erase(question_);
}

}  // namespace driver

#define INTERCEPT(name, count) \
    CLRS_DEFINE_OPENCL_CALL(name, count, driver::intercepted(name, #name))
CLRS_OPENCL_CALLS(INTERCEPT)
