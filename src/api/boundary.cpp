#include "api/boundary.hpp"

#include "device/opencl.hpp"
#include "platform/system.hpp"

#include <array>
#include <cstdio>
#include <new>

namespace clrs {
namespace {

clrs_status report(clrs_error* error, clrs_status status, cl_int code, const char* message) {
    if (error != nullptr) {
        error->status = status;
        error->opencl_code = code;
        std::snprintf(error->message, sizeof error->message, "%s", message);
    }
    return status;
}

}  // namespace

clrs_status report_current_exception(clrs_error* error) noexcept {
    try {
        throw;
    } catch (const Failure& failure) {
        return report(error, failure.status(), failure.opencl_code(), failure.what());
    } catch (const cl::Error& failure) {
        std::array<char, 128> message{};
        std::snprintf(message.data(), message.size(), "%s failed with OpenCL error %d",
                      failure.what(), failure.err());
        return report(error, CLRS_DRIVER_FAILURE, failure.err(), message.data());
    } catch (const std::bad_alloc&) {
        return report(error, CLRS_OUT_OF_MEMORY, CL_SUCCESS, "out of host memory");
    } catch (const std::exception& failure) {
        return report(error, CLRS_INTERNAL_ERROR, CL_SUCCESS, failure.what());
    } catch (...) {
        return report(error, CLRS_INTERNAL_ERROR, CL_SUCCESS, "an unknown exception");
    }
}

// The driver's threads are not in the child, and a lock may be held by one of them for ever.
void refuse_if_forked() {
    if (is_forked()) {
        fail(CLRS_UNSUPPORTED,
             "this process was forked from one that had made a runtime, and OpenCL does not "
             "survive fork(): "
             "fork before the first runtime, or exec in the child");
    }
}

void check_struct_size(size_t given, size_t least, const char* name) {
    require(given >= least && given <= largest_struct_size, name, ".struct_size is ", given,
            ": fill the struct with its initialiser, passing its sizeof");
}

void check_unknown_fields_unset(const void* given, size_t given_size, size_t known_size,
                                const char* name) {
    const auto* bytes = static_cast<const unsigned char*>(given);
    for (size_t i = known_size; i < given_size; ++i) {
        if (bytes[i] != 0) {
            fail(CLRS_UNSUPPORTED, name, " sets a field at byte ", i, " that clresample ",
                 clrs_version(), " does not know");
        }
    }
}

}  // namespace clrs

const char* clrs_version() {
    return CLRS_VERSION_TEXT;
}

const char* clrs_status_name(clrs_status status) {
    static constexpr std::array names{
        "ok",        "invalid",        "unsupported",   "over a limit",   "image too large",
        "no device", "driver failure", "out of memory", "internal error", "not ready"};
    const auto index = static_cast<size_t>(status);
    return index < names.size() ? names[index] : "unknown status";
}
