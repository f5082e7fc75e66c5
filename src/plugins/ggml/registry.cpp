// What ggml finds when it loads the plugin: one accelerator that works on host memory.
#include "backend.hpp"
#include "engine.hpp"
#include "ggml-clresample.h"
#include "host.hpp"
#include "private_abi.hpp"

#include <string_view>

namespace clresample::ggml {
namespace {

const char* describe_device(ggml_backend_dev_t /*device*/) {
    return Engine::instance()->device_name().c_str();
}

// Field by field, because ggml adds to this struct; it has zeroed the rest.
void get_properties(ggml_backend_dev_t device, ggml_backend_dev_props* properties) {
    properties->name = backend_name;
    properties->description = describe_device(device);
    properties->type = GGML_BACKEND_DEVICE_TYPE_ACCEL;
}

DeviceTable device_table() {
    DeviceTable table{};
    table.name = [](ggml_backend_dev_t) { return backend_name; };
    table.description = describe_device;
    table.memory = [](ggml_backend_dev_t, size_t* free, size_t* total) { *free = *total = 0; };
    table.type = [](ggml_backend_dev_t) { return GGML_BACKEND_DEVICE_TYPE_ACCEL; };
    table.properties = get_properties;
    table.create_backend = create_backend;
    // With the CPU's own buffer type, the scheduler hands nodes over and copies nothing.
    table.buffer_type = [](ggml_backend_dev_t) { return ggml_backend_cpu_buffer_type(); };
    table.takes_buffer_type = [](ggml_backend_dev_t, ggml_backend_buffer_type_t type) {
        return ggml_backend_buft_is_host(type);
    };
    table.takes_node = takes_node;
    return table;
}

void* find_function(ggml_backend_reg_t /*registry*/, const char* name) {
    const auto address = [](auto* function) { return reinterpret_cast<void*>(function); };
    const std::pair<std::string_view, void*> functions[] = {
        {"ggml_backend_clresample_reg", address(ggml_backend_clresample_reg)},
        {"ggml_backend_clresample_set_threshold", address(ggml_backend_clresample_set_threshold)},
        {"ggml_backend_clresample_count", address(ggml_backend_clresample_count)},
        {"ggml_clresample_grid_sample", address(ggml_clresample_grid_sample)},
        {"ggml_clresample_interpolate_3d", address(ggml_clresample_interpolate_3d)},
    };
    for (const auto& [known, function] : functions) {
        if (known == name) {
            return function;
        }
    }
    return nullptr;
}

RegistryTable registry_table() {
    RegistryTable table{};
    table.name = [](ggml_backend_reg_t) { return backend_name; };
    table.device_count = [](ggml_backend_reg_t) { return size_t{1}; };
    table.device = [](ggml_backend_reg_t registry, size_t index) {
        static ggml_backend_device device{device_table(), registry, nullptr};
        return index == 0 ? &device : nullptr;
    };
    table.find_function = find_function;
    return table;
}

}  // namespace
}  // namespace clresample::ggml

using namespace clresample::ggml;

ggml_backend_reg_t ggml_backend_clresample_reg() {
    static ggml_backend_reg registry{backend_api_version, registry_table(), nullptr};
    return Engine::instance() != nullptr ? &registry : nullptr;
}

// The name that ggml_backend_load looks for.
extern "C" GGML_CLRESAMPLE_API ggml_backend_reg_t ggml_backend_init() {
    return ggml_backend_clresample_reg();
}

uint32_t ggml_backend_clresample_set_threshold(uint32_t microseconds) {
    Engine* engine = Engine::instance();
    return engine != nullptr ? engine->exchange_threshold(microseconds) : 0;
}

uint64_t ggml_backend_clresample_count(ggml_clresample_counter counter) {
    const Engine* engine = Engine::instance();
    if (engine == nullptr) {
        return 0;
    }
    try {
        switch (counter) {
            case GGML_CLRESAMPLE_NODES_RUN:
                return engine->nodes_run();
            case GGML_CLRESAMPLE_PLANS_MADE:
                return engine->cache_info().plans_made;
            case GGML_CLRESAMPLE_PLANS_HELD:
                return engine->cache_info().plans_held;
        }
    } catch (const std::exception& error) {
        log(GGML_LOG_LEVEL_ERROR, __func__, error.what());
    }
    return 0;
}
