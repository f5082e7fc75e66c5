// With CLRESAMPLE_LOAD_OPENCL the build renames each OpenCL function, so that these definitions
// cannot clash with a host's. They forward to a library that is opened at the first call.
#ifdef CLRS_LOAD_OPENCL

#include "common/failure.hpp"
#include "device/opencl_calls.hpp"

#include <dlfcn.h>

#include <cstdlib>
#include <vector>

namespace clrs {
namespace {

struct Functions {
#define DECLARE(name, count) decltype(&(name)) name##_address = nullptr;
    CLRS_OPENCL_CALLS(DECLARE)
};

std::vector<std::string> library_names() {
    if (const char* named = std::getenv("CLRESAMPLE_OPENCL_LIBRARY"); named && *named != '\0') {
        return {named};
    }
#if defined(__APPLE__)
    return {"/System/Library/Frameworks/OpenCL.framework/OpenCL"};
#elif defined(__ANDROID__)
    const std::string vendor = sizeof(void*) == 8 ? "/vendor/lib64/" : "/vendor/lib/";
    return {"libOpenCL.so", "libGLES_mali.so", "libPVROCL.so", vendor + "libOpenCL.so",
            vendor + "egl/libGLES_mali.so"};
#else
    return {"libOpenCL.so.1", "libOpenCL.so"};
#endif
}

template <class Function>
void resolve(void* library, const char* name, Function*& address, const char*& missing) {
    address = reinterpret_cast<Function*>(dlsym(library, name));
    if (address == nullptr) {
        missing = name;
    }
}

// Returns the name of a function that the library lacks, or null.
const char* resolve_all(void* library, Functions& functions) {
    const char* missing = nullptr;
#define RESOLVE(name, count) resolve(library, #name, functions.name##_address, missing);
    CLRS_OPENCL_CALLS(RESOLVE)
    return missing;
}

Functions load() {
    std::string attempts;
    for (const std::string& name : library_names()) {
        // Never closed once it is used: drivers leave threads running.
        void* library = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL);
        if (library == nullptr) {
            attempts += concatenate("; ", dlerror());
            continue;
        }
        Functions functions;
        const char* missing = resolve_all(library, functions);
        if (missing == nullptr) {
            return functions;
        }
        attempts += concatenate("; ", name, " lacks ", missing);
        dlclose(library);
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
