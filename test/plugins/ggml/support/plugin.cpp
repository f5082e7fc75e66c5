#include "support/plugin.hpp"

#include <ggml-cpu.h>

#include <cstdio>
#include <stdexcept>

namespace support {
namespace {

template <class Function>
void find(ggml_backend_reg_t registry, const char* name, Function& function) {
    function = reinterpret_cast<Function>(ggml_backend_reg_get_proc_address(registry, name));
}

Plugin load() {
    quieten_log();
    Plugin loaded{};
    loaded.registry = ggml_backend_load(PLUGIN_PATH);
    if (loaded.registry == nullptr) {
        throw std::runtime_error("ggml did not load " PLUGIN_PATH);
    }
    loaded.backend.reset(ggml_backend_init_by_name("clresample", nullptr));
    find(loaded.registry, "ggml_backend_clresample_set_threshold", loaded.set_threshold);
    find(loaded.registry, "ggml_backend_clresample_count", loaded.count);
    find(loaded.registry, "ggml_clresample_grid_sample", loaded.grid_sample);
    find(loaded.registry, "ggml_clresample_interpolate_3d", loaded.interpolate_3d);
    return loaded;
}

}  // namespace

void quieten_log() {
    const auto print = [](ggml_log_level level, const char* line, void* /*user*/) {
        if (level == GGML_LOG_LEVEL_WARN || level == GGML_LOG_LEVEL_ERROR) {
            std::fputs(line, stderr);
        }
    };
    ggml_log_set(print, nullptr);
}

const Plugin& plugin() {
    static const Plugin loaded = load();
    return loaded;
}

ggml_backend_t cpu() {
    static const ggml_backend_ptr backend = [] {
        ggml_backend_ptr made(ggml_backend_cpu_init());
        ggml_backend_cpu_set_n_threads(made.get(), 2);
        return made;
    }();
    return backend.get();
}

}  // namespace support
