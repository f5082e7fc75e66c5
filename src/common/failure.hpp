#pragma once

#include <clresample/clresample.h>

#include <locale>
#include <sstream>
#include <stdexcept>
#include <string>

namespace clrs {

// The one exception that the library throws. The C boundary turns it into a status.
class Failure : public std::runtime_error {
public:
    Failure(clrs_status status, const std::string& message, cl_int opencl_code = CL_SUCCESS)
        : std::runtime_error(message), status_(status), opencl_code_(opencl_code) {}

    [[nodiscard]] clrs_status status() const { return status_; }
    [[nodiscard]] cl_int opencl_code() const { return opencl_code_; }

private:
    clrs_status status_;
    cl_int opencl_code_;
};

template <class... Parts>
std::string concatenate(const Parts&... parts) {
    std::ostringstream text;
    text.imbue(std::locale::classic());
    (text << ... << parts);
    return text.str();
}

template <class... Parts>
[[noreturn]] void fail(clrs_status status, const Parts&... parts) {
    throw Failure(status, concatenate(parts...));
}

// Refuses the request as invalid unless `condition` holds.
template <class... Parts>
void require(bool condition, const Parts&... parts) {
    if (!condition) {
        fail(CLRS_INVALID, parts...);
    }
}

}  // namespace clrs
