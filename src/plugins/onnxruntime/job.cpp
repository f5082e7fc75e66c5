#include "job.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace clresample::ort {
namespace {

size_t bytes_of(const std::optional<Tensor>& tensor) {
    return tensor ? tensor->extent().bytes : 0;
}

size_t batch_index_bytes(const Job& job) {
    return job.has_boxes() ? sizeof(int64_t) * job.destination.shape[0] : 0;
}

// A box's place and size decide its cost, so zeros will not do: these are a quarter of each side.
std::vector<float> scattered_boxes(const Job& job) {
    const double scale = std::get<clrs_sample>(job.settings).spatial_scale;
    const auto width = static_cast<float>(static_cast<double>(job.source->shape[3]) / scale);
    const auto height = static_cast<float>(static_cast<double>(job.source->shape[2]) / scale);
    std::vector<float> boxes;
    for (int64_t k = 0; k < job.destination.shape[0]; ++k) {
        const float x = width * static_cast<float>(k * 5 % 13) / 16;
        const float y = height * static_cast<float>(k * 7 % 12) / 16;
        boxes.insert(boxes.end(), {x, y, x + width / 4, y + height / 4});
    }
    return boxes;
}

}  // namespace

bool Job::has_boxes() const {
    const auto* sample = std::get_if<clrs_sample>(&settings);
    return sample != nullptr && sample->warp == CLRS_WARP_ROI_ALIGN;
}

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
        runtime.run(std::get<clrs_sample>(settings), *source, *coordinates, destination,
                    bindings.with_batch_indices(inputs[2].data, batch_index_bytes(*this)));
    } else {
        runtime.run_affine_grid(std::get<clrs_sample>(settings), *coordinates, destination,
                                bindings);
    }
}

double Job::time_in_microseconds(const Runtime& runtime, double goal) const {
    using Clock = std::chrono::steady_clock;
    constexpr int most_runs = 5;
    constexpr double first_run_overhead = 20000;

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

    std::vector<float> boxes;
    if (has_boxes()) {
        inputs[2].data = memory.emplace_back(zeros(batch_index_bytes(*this))).data();
        if (coordinates->type == CLRS_F32) {
            boxes = scattered_boxes(*this);
            inputs[1].data = boxes.data();
        }
    }

    compile(runtime);
    double best = HUGE_VAL;
    for (int k = 0; k < most_runs; ++k) {
        const Clock::time_point start = Clock::now();
        run(runtime, inputs, output.data());
        best =
            std::min(best, std::chrono::duration<double, std::micro>(Clock::now() - start).count());
        if (best <= goal || best > 3 * goal + first_run_overhead) {
            break;
        }
    }
    return best;
}

}  // namespace clresample::ort
