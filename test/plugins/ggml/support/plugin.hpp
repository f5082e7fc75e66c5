// The plugin as a program that does not link it sees it, beside ggml's CPU backend.
#pragma once

#include <ggml-clresample.h>
#include <ggml-cpp.h>

#include <string>

namespace support {

struct Plugin {
    ggml_backend_reg_t registry;
    ggml_backend_ptr backend;
    decltype(&ggml_backend_clresample_set_threshold) set_threshold;
    decltype(&ggml_backend_clresample_count) count;
    decltype(&ggml_clresample_grid_sample) grid_sample;
    decltype(&ggml_clresample_interpolate_3d) interpolate_3d;

    [[nodiscard]] bool takes(const ggml_tensor* node) const {
        return ggml_backend_supports_op(backend.get(), node);
    }
};

// Loaded at the first call. Throws if it declines.
const Plugin& plugin();
ggml_backend_t cpu();

// The plugin's threshold while this lives.
class Threshold {
public:
    explicit Threshold(uint32_t microseconds) : former_(plugin().set_threshold(microseconds)) {}
    Threshold(const Threshold&) = delete;
    ~Threshold() { restore_(former_); }

private:
    uint32_t former_;
    decltype(Plugin::set_threshold) restore_ = plugin().set_threshold;
};

// Prints warnings and errors alone.
void quieten_log();

// Collects ggml's log while it lives.
struct Log {
    Log() {
        ggml_log_set([](ggml_log_level, const char* line,
                        void* log) { static_cast<Log*>(log)->text += line; },
                     this);
    }
    Log(const Log&) = delete;
    ~Log() { quieten_log(); }

    std::string text;
};

}  // namespace support
