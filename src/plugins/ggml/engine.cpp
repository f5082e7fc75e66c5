#include "engine.hpp"

#include "host.hpp"
#include "saving.hpp"

#include <charconv>
#include <cstdlib>

namespace clresample::ggml {
namespace {

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

uint32_t initial_threshold() {
    const std::string text = environment("GGML_CLRESAMPLE_THRESHOLD");
    if (text.empty()) {
        return default_threshold_microseconds;
    }
    uint32_t microseconds = 0;
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, microseconds);
    if (error != std::errc() || stop != end) {
        throw std::invalid_argument("GGML_CLRESAMPLE_THRESHOLD is \"" + text +
                                    "\", not a whole number of microseconds below 2^32");
    }
    return microseconds;
}

Runtime open_runtime() {
    RuntimeOptions options;
    options.log = [](void* /*user*/, clrs_log_level level, const char* message) {
        const bool warns = level == CLRS_LOG_WARNING;
        log(warns ? GGML_LOG_LEVEL_WARN : GGML_LOG_LEVEL_DEBUG, warns ? "warning" : "note",
            message);
    };
    return Runtime::open(environment("GGML_CLRESAMPLE_DEVICE"), options);
}

template <class Value>
Value query(const Runtime& runtime, cl_device_info name) {
    Value value{};
    const cl_int code = clGetDeviceInfo(runtime.device(), name, sizeof value, &value, nullptr);
    if (code != CL_SUCCESS) {
        throw std::runtime_error("clGetDeviceInfo failed with error " + std::to_string(code));
    }
    return value;
}

std::array<uint64_t, 3> spans_of(const Node& node) {
    const auto bytes = [](const Node::Layout& layout) { return layout.tensor().extent().bytes; };
    return {bytes(node.source), node.kind == Node::Kind::grid_sample ? bytes(node.grid) : 0,
            bytes(node.result)};
}

}  // namespace

Engine::Engine()
    : plans_(open_runtime()),
      device_name_(query<std::array<char, 1024>>(plans_.runtime(), CL_DEVICE_NAME).data()),
      is_cpu_((query<cl_device_type>(plans_.runtime(), CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) != 0),
      unified_memory_(query<cl_bool>(plans_.runtime(), CL_DEVICE_HOST_UNIFIED_MEMORY) != CL_FALSE),
      largest_allocation_(query<cl_ulong>(plans_.runtime(), CL_DEVICE_MAX_MEM_ALLOC_SIZE)),
      threshold_(initial_threshold()) {}

Engine* Engine::instance() noexcept {
    // Never destroyed: at exit, the driver may be gone first.
    static Engine* const engine = []() -> Engine* {
        try {
            require_matching_host();
            return new Engine();
        } catch (const std::exception& error) {
            report_declining(error.what());
            return nullptr;
        }
    }();
    return engine;
}

void Engine::require_support(const Node& node) {
    node.require_support(plans_);
    for (const uint64_t bytes : spans_of(node)) {
        if (bytes > largest_allocation_) {
            throw std::length_error("a tensor spans " + std::to_string(bytes) +
                                    " bytes; the most at once on " + device_name_ + " is " +
                                    std::to_string(largest_allocation_));
        }
    }
}

bool Engine::is_worth_taking(const Node& node) const {
    const uint32_t threshold = threshold_;
    // The CPU backend would run a custom node on this very device.
    if (node.kind != Node::Kind::upscale || threshold == 0) {
        return true;
    }
    const auto [source, grid, result] = spans_of(node);
    return saving_microseconds(node, unified_memory_ ? 0 : source + result, is_cpu_) >= threshold;
}

void Engine::run(const Node& node, ggml_tensor& tensor) {
    HostBindings bindings(tensor.src[0]->data, ggml_nbytes(tensor.src[0]), tensor.data,
                          ggml_nbytes(&tensor));
    if (node.kind == Node::Kind::grid_sample) {
        bindings.coordinates = tensor.src[1]->data;
        bindings.coordinates_bytes = ggml_nbytes(tensor.src[1]);
    }
    node.plan(plans_).run(bindings);
    ++nodes_run_;
}

}  // namespace clresample::ggml
