// The OpenCL device and the settings, which all backends and custom nodes of a process share.
#pragma once

#include "node.hpp"

#include <atomic>
#include <string>

namespace clresample::ggml {

class Engine {
public:
    // Null, after one line to the log, if the host or the machine does not suit the plugin.
    static Engine* instance() noexcept;

    [[nodiscard]] const std::string& device_name() const { return device_name_; }

    // Throws the reason why the node cannot run, if there is one. It compiles nothing.
    void require_support(const Node& node);
    [[nodiscard]] bool is_worth_taking(const Node& node) const;
    void run(const Node& node);

    uint32_t exchange_threshold(uint32_t microseconds) { return threshold_.exchange(microseconds); }
    [[nodiscard]] uint64_t nodes_run() const { return nodes_run_; }
    [[nodiscard]] clrs_cache_info cache_info() const { return runtime_.cache_info(); }

private:
    Engine();

    clrs_compile compile_;
    Runtime runtime_;
    std::string device_name_;
    bool is_cpu_;
    bool unified_memory_;
    uint64_t largest_allocation_;
    std::atomic<uint32_t> threshold_;
    std::atomic<uint64_t> nodes_run_{0};
};

}  // namespace clresample::ggml
