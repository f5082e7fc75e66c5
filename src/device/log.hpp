#pragma once

#include "common/failure.hpp"

namespace clrs {

// The caller's log callback, if there is one.
struct Log {
    clrs_log_callback callback = nullptr;
    void* user = nullptr;

    template <class... Parts>
    void info(const Parts&... parts) const {
        write(CLRS_LOG_INFO, parts...);
    }

    template <class... Parts>
    void warn(const Parts&... parts) const {
        write(CLRS_LOG_WARNING, parts...);
    }

private:
    template <class... Parts>
    void write(clrs_log_level level, const Parts&... parts) const {
        if (callback != nullptr) {
            callback(user, level, concatenate(parts...).c_str());
        }
    }
};

}  // namespace clrs
