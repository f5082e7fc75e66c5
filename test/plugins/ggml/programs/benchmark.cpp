// Times GGML_OP_UPSCALE on ggml's CPU backend and on the plugin. Run it through ../benchmark.
#include "support/graph.hpp"
#include "support/plugin.hpp"
#include "timing.hpp"

#include <ggml-cpu.h>

#include <cstdio>
#include <stdexcept>
#include <string_view>

using namespace support;

namespace {

struct Workload {
    std::string name;
    Lengths from;
    Lengths to;
    uint32_t mode;
    bool channels_innermost = false;
    double target = 0;
};

std::vector<Workload> named_workloads() {
    return {
        {"vit-positions", {48, 48, 1152, 1}, {92, 92, 1152, 1}, bilinear | antialias, true, 5},
        {"segformer", {128, 128, 150, 1}, {512, 512, 150, 1}, bilinear, false, 2},
        {"sd-vae", {256, 256, 128, 1}, {512, 512, 128, 1}, nearest, false, 1},
    };
}

// Around the threshold, to show whether the plugin takes the right nodes.
std::vector<Workload> sized_workloads() {
    const std::pair<std::string, uint32_t> modes[] = {{"nearest", nearest},
                                                      {"bilinear", bilinear},
                                                      {"bicubic", bicubic},
                                                      {"antialias", bilinear | antialias}};
    std::vector<Workload> workloads;
    for (const auto& [name, mode] : modes) {
        for (const int64_t side : {16, 48, 128}) {
            const Lengths small{side, side, 16, 1};
            const Lengths large{side * 5 / 2, side * 5 / 2, 16, 1};
            const std::string size = " " + std::to_string(side);
            workloads.push_back({name + size + " up", small, large, mode});
            workloads.push_back({name + size + " down", large, small, mode});
            workloads.push_back({name + size + " up, permuted", small, large, mode, true});
        }
        workloads.push_back(
            {name + " 16 times down", {2048, 2048, 16, 1}, {128, 128, 16, 1}, mode});
    }
    return workloads;
}

ggml_tensor* source_of(Graph& graph, const Workload& workload) {
    const auto [width, height, channels, batch] = workload.from;
    if (!workload.channels_innermost) {
        return graph.input(workload.from);
    }
    return ggml_permute(graph.context(), graph.input({channels, width, height, batch}), 2, 0, 1, 3);
}

void require_success(ggml_status status) {
    if (status != GGML_STATUS_SUCCESS) {
        throw std::runtime_error(ggml_status_to_string(status));
    }
}

// Returns whether the workload meets its target.
bool measure(const Workload& workload, double seconds) {
    Graph graph;
    ggml_tensor* result = graph.interpolate(source_of(graph, workload), workload.to, workload.mode);
    require_success(graph.compute(cpu(), result));
    const Values expected = values_of(result);
    require_success(graph.compute(plugin().backend.get(), result));
    if (!agree(expected, values_of(result), workload.mode)) {
        throw std::runtime_error(workload.name + " differs from the CPU backend's result");
    }

    // In a model the CPU backend has just run, and its threads may still be spinning.
    ggml_tensor* trifle = ggml_scale(graph.context(), graph.input({64, 64, 1, 1}), 2);
    graph.allocate();
    ggml_cgraph* earlier = graph.leading_to(trifle);
    ggml_cgraph* upscale = graph.leading_to(result);
    const auto milliseconds_on = [&](ggml_backend_t backend) {
        const auto run = [&] {
            require_success(ggml_backend_graph_compute(cpu(), earlier));
            require_success(ggml_backend_graph_compute(backend, upscale));
        };
        return clresample::bench::median_milliseconds(
            run, [] {}, seconds);
    };
    const double theirs = milliseconds_on(cpu());
    const double ours = milliseconds_on(plugin().backend.get());
    const bool taken = plugin().takes(result);
    std::printf("| %s | %.3f | %.3f | %.1f× | %s |\n", workload.name.c_str(), theirs, ours,
                theirs / ours, taken ? "yes" : "no");
    std::fflush(stdout);
    return workload.target == 0 || (taken && theirs / ours >= workload.target);
}

int run(int threads, bool sizes) {
    ggml_backend_cpu_set_n_threads(cpu(), threads);
    std::printf("ggml %s on %d threads; clresample on %s\n\n", ggml_version(), threads,
                ggml_backend_dev_description(ggml_backend_get_device(plugin().backend.get())));
    std::printf("| workload | CPU backend, ms | plugin, ms | speed-up | taken |\n");
    std::printf("| --- | ---: | ---: | ---: | --- |\n");
    int status = 0;
    for (const Workload& workload : sizes ? sized_workloads() : named_workloads()) {
        if (!measure(workload, sizes ? 0.1 : 2)) {
            std::fprintf(stderr, "%s misses its target of %g×\n", workload.name.c_str(),
                         workload.target);
            status = 1;
        }
    }
    return status;
}

}  // namespace

int main(int count, char** arguments) {
    try {
        const bool sizes = count == 3 && std::string_view(arguments[2]) == "--sizes";
        if (count != (sizes ? 3 : 2)) {
            throw std::invalid_argument("usage: test/plugins/ggml/benchmark BUILD_DIR [--sizes]");
        }
        return run(std::stoi(arguments[1]), sizes);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
