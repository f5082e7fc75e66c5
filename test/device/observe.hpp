// Ways to see what the library logs and throws.
#pragma once

#include "device/log.hpp"

#include <mutex>

// Collects the warnings that reach the log callback.
class Warnings {
public:
    clrs::Log log() { return {record, this}; }

    std::string text() {
        const std::lock_guard lock(mutex_);
        return text_;
    }

private:
    static void record(void* user, clrs_log_level level, const char* message) {
        auto& self = *static_cast<Warnings*>(user);
        const std::lock_guard lock(self.mutex_);
        if (level == CLRS_LOG_WARNING) {
            self.text_ += message + std::string("\n");
        }
    }

    std::mutex mutex_;
    std::string text_;
};

// What `action` throws, or a Failure with CLRS_OK.
template <class Action>
clrs::Failure failure_of(const Action& action) {
    try {
        action();
    } catch (const clrs::Failure& failure) {
        return failure;
    }
    return {CLRS_OK, "nothing was thrown"};
}
