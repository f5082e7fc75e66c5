#include "engine.hpp"

#include "host.hpp"
#include "saving.hpp"

#include <charconv>

namespace clresample::ggml {
namespace {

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

clrs_compile what_to_compile() {
    const std::string text = environment("GGML_CLRESAMPLE_COMPILE");
    if (!text.empty() && text != "plain" && text != "tuned") {
        throw std::invalid_argument("GGML_CLRESAMPLE_COMPILE is \"" + text +
                                    "\", not plain or tuned");
    }
    return text == "tuned" ? CLRS_COMPILE_ANY : CLRS_COMPILE_PLAIN;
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

}  // namespace

Engine::Engine()
    : compile_(what_to_compile()),
      runtime_(open_runtime()),
      device_name_(query<std::array<char, 1024>>(runtime_, CL_DEVICE_NAME).data()),
      is_cpu_((query<cl_device_type>(runtime_, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) != 0),
      unified_memory_(query<cl_bool>(runtime_, CL_DEVICE_HOST_UNIFIED_MEMORY) != CL_FALSE),
      largest_allocation_(query<cl_ulong>(runtime_, CL_DEVICE_MAX_MEM_ALLOC_SIZE)),
      threshold_(initial_threshold()) {}

Engine* Engine::instance() noexcept {
    // Never destroyed: at exit, the driver may be gone first.
    static Engine* const engine = []() -> Engine* {
        try {
            require_matching_host();
            return new Engine();
        } catch (const std::exception& error) {
            log(GGML_LOG_LEVEL_ERROR, "the backend is not loaded", error.what());
            return nullptr;
        }
    }();
    return engine;
}

void Engine::require_support(const Node& node) {
    node.require_support(runtime_);
    for (const ggml_tensor* tensor : {&node.source, &node.grid, &node.result}) {
        if (const uint64_t bytes = ggml_nbytes(tensor); bytes > largest_allocation_) {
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
    const uint64_t transferred =
        unified_memory_ ? 0 : uint64_t{ggml_nbytes(&node.source)} + ggml_nbytes(&node.result);
    const Kernels on_cpu =
        compile_ == CLRS_COMPILE_ANY ? Kernels::tuned_on_cpu : Kernels::plain_on_cpu;
    return saving_microseconds(node, transferred, is_cpu_ ? on_cpu : Kernels::on_gpu) >= threshold;
}

void Engine::run(const Node& node) {
    node.run(runtime_, compile_);
    ++nodes_run_;
}

}  // namespace clresample::ggml
