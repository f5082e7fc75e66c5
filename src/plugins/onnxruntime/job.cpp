#include "job.hpp"

#include <algorithm>
#include <chrono>

namespace clresample::ort {
namespace {

size_t bytes_of(const std::optional<Tensor>& tensor) {
    return tensor ? tensor->extent().bytes : 0;
}

}  // namespace

void Job::choose_programs(clrs_tier tier, clrs_compile compile) {
    std::visit(
        [&](auto& chosen) {
            chosen.tier = tier;
            chosen.compile = compile;
        },
        settings);
}

Support Job::support(const Runtime& runtime) const {
    if (const auto* resize = std::get_if<clrs_resize>(&settings)) {
        return runtime.supports(*resize, *source, destination);
    }
    const auto& sample = std::get<clrs_sample>(settings);
    return source ? runtime.supports(sample, *source, *coordinates, destination)
                  : runtime.supports_affine_grid(sample, *coordinates, destination);
}

void Job::compile(const Runtime& runtime) const {
    if (const auto* resize = std::get_if<clrs_resize>(&settings)) {
        static_cast<void>(runtime.plan(*resize, *source, destination));
        return;
    }
    const auto& sample = std::get<clrs_sample>(settings);
    static_cast<void>(source ? runtime.plan(sample, *source, *coordinates, destination)
                             : runtime.plan_affine_grid(sample, *coordinates, destination));
}

void Job::run(const Runtime& runtime, const Inputs& inputs, void* output) const {
    const HostBindings bindings(inputs[0].data, bytes_of(source), output, bytes_of(destination),
                                inputs[source ? 1 : 0].data, bytes_of(coordinates));
    if (const auto* resize = std::get_if<clrs_resize>(&settings)) {
        runtime.run(*resize, *source, destination, bindings);
    } else if (source) {
        runtime.run(std::get<clrs_sample>(settings), *source, *coordinates, destination, bindings);
    } else {
        runtime.run_affine_grid(std::get<clrs_sample>(settings), *coordinates, destination,
                                bindings);
    }
}

double Job::time_in_microseconds(const Runtime& runtime) const {
    using Clock = std::chrono::steady_clock;
    constexpr int runs = 4;  // the first one plans

    // Aligned as the host's tensors are, since a driver may copy others.
    struct alignas(64) Line {
        std::array<char, 64> bytes;
    };
    const auto zeros = [](size_t bytes) { return std::vector<Line>(bytes / sizeof(Line) + 1); };
    std::vector<Line> output = zeros(bytes_of(destination));
    std::vector<std::vector<Line>> memory;
    Inputs inputs;
    for (const std::optional<Tensor>& tensor : {source, coordinates}) {
        if (tensor) {
            Input& input = inputs.at(memory.size());
            input.data = memory.emplace_back(zeros(bytes_of(tensor))).data();
        }
    }

    Clock::duration best = Clock::duration::max();
    for (int k = 0; k < runs; ++k) {
        const Clock::time_point start = Clock::now();
        run(runtime, inputs, output.data());
        best = std::min(best, Clock::now() - start);
    }
    return std::chrono::duration<double, std::micro>(best).count();
}

}  // namespace clresample::ort
