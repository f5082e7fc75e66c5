// With CLRESAMPLE_LOAD_OPENCL the build renames each OpenCL function, so that these definitions
// cannot clash with a host's. They forward to a library that is opened at the first call.
#ifdef CLRS_LOAD_OPENCL

#include "common/failure.hpp"
#include "device/opencl_calls.hpp"
#include "platform/system.hpp"

namespace clrs {
namespace {

struct Functions {
#define DECLARE(name, count) decltype(&(name)) name##_address = nullptr;
    CLRS_OPENCL_CALLS(DECLARE)
};

std::vector<std::string> library_names() {
    const std::string named = environment_variable("CLRESAMPLE_OPENCL_LIBRARY");
    return named.empty() ? opencl_library_names() : std::vector{named};
}

// Throws std::runtime_error if the library is missing or lacks a function.
Functions load_from(const std::string& library_name) {
    void* library = open_library(library_name);
    // A Pixel phone's library must be switched on, and hands its functions out itself.
    if (void* enable = find_symbol(library, "enableOpenCL")) {
        reinterpret_cast<void (*)()>(enable)();
    }
    const auto hand_out =
        reinterpret_cast<void* (*)(const char*)>(find_symbol(library, "loadOpenCLPointer"));
    const auto find = [&](const char* name) {
        void* address = hand_out != nullptr ? hand_out(name) : find_symbol(library, name);
        if (address == nullptr) {
            throw std::runtime_error(concatenate(library_name, " lacks ", name));
        }
        return address;
    };
    Functions functions;
#define RESOLVE(name, count) \
    functions.name##_address = reinterpret_cast<decltype(&(name))>(find(#name));
    CLRS_OPENCL_CALLS(RESOLVE)
    return functions;
}

Functions load() {
    std::string attempts;
    for (const std::string& name : library_names()) {
        try {
            return load_from(name);
        } catch (const std::runtime_error& failure) {
            attempts += concatenate("; ", failure.what());
        }
    }
    fail(CLRS_NO_DEVICE, "no OpenCL 1.2 library could be loaded", attempts);
}

// A failure is thrown, and the next call tries again.
const Functions& loaded() {
    static const Functions functions = load();
    return functions;
}

}  // namespace
}  // namespace clrs

#define FORWARD(name, count) CLRS_DEFINE_OPENCL_CALL(name, count, clrs::loaded().name##_address)
CLRS_OPENCL_CALLS(FORWARD)

#endif
