#include "cpu_estimate.hpp"

#include <algorithm>
#include <set>
#include <thread>

namespace clresample::ort {
namespace {

// Nanoseconds for each element of the result, on one thread of a Zen 5: the least of ONNX Runtime
// 1.24, 1.30 and 1.32, so that an error leaves a node rather than takes it. The last column of
// test/plugins/onnxruntime/benchmark shows how well they choose.
constexpr double repeating = 0.2;  // doubling by nearest; or a blocked upscale, less reordering
constexpr double nearest = 0.9;
constexpr double nearest_3d = 10;
constexpr double linear = 1.7;
constexpr double linear_3d = 4;
constexpr double linear_float_pixels = 0.55;  // channels last
constexpr double linear_byte_pixels = 5;
constexpr double cubic = 100;
constexpr double antialias = 2;
constexpr double antialias_for_each_read = 1.1;
constexpr double grid_nearest = 7;
constexpr double grid_linear_in_1_24 = 16;
constexpr double grid_linear = 3.7;
constexpr double grid_cubic = 38;
constexpr double grid_3d = 39;
constexpr double affine_grid = 1.1;
constexpr double roi_align = 27;

struct Work {
    double nanoseconds;  // for each element of the result
    int64_t parts;       // that threads can share
};

double count_of(const Tensor& tensor) {
    return static_cast<double>(tensor.extent().bytes) /
           static_cast<double>(clrs_type_size(tensor.type));
}

Ort::ConstNode producer(Ort::ConstNode node) {
    return node.GetInputs().front().GetProducerNode().node;
}

Ort::ConstNode first_consumer(Ort::ConstNode node) {
    const auto consumers = node.GetOutputs().front().GetConsumers();
    return consumers.empty() ? Ort::ConstNode(nullptr) : consumers.front().node;
}

// Between convolutions the CPU provider keeps a blocked layout, which a node of ours would break.
bool reaches_convolution(Ort::ConstNode node, Ort::ConstNode (*next)(Ort::ConstNode)) {
    static const std::set<std::string> blocked{"Add",    "AveragePool", "BatchNormalization",
                                               "Concat", "MaxPool",     "Mul",
                                               "Relu",   "Resize",      "Sigmoid",
                                               "Sum",    "Tanh",        "Upsample"};
    do {
        node = next(node);
    } while (node != nullptr && blocked.count(node.GetOperatorType()) != 0);
    return node != nullptr && node.GetOperatorType() == "Conv";
}

Work resize_work(Ort::ConstNode node, const Job& job) {
    const auto& resize = std::get<clrs_resize>(job.settings);
    const Tensor& from = job.source.value();
    const Tensor& to = job.destination;
    const int last = from.rank - 1;
    int changed = 0;
    bool whole = true;
    for (int axis = 0; axis < from.rank; ++axis) {
        changed += from.shape[axis] != to.shape[axis] ? 1 : 0;
        whole = whole && to.shape[axis] % std::max<int64_t>(from.shape[axis], 1) == 0;
    }
    const clrs_filter filter = *std::max_element(resize.filter, resize.filter + from.rank);
    const int64_t channels = from.shape[std::min(1, last)];
    if (changed == 0) {
        return {repeating, 1};
    }
    if (resize.antialias != 0 && filter != CLRS_FILTER_NEAREST) {
        return {antialias + antialias_for_each_read * count_of(from) / count_of(to), channels};
    }
    if (filter == CLRS_FILTER_CUBIC) {
        return {cubic, 1};
    }
    if (whole && from.rank == 4 && from.type == CLRS_F32 && reaches_convolution(node, producer) &&
        reaches_convolution(node, first_consumer)) {
        return {repeating, channels * to.shape[2]};
    }
    if (filter == CLRS_FILTER_NEAREST) {
        const bool doubles = to.shape[last] == 2 * from.shape[last] && changed == 2 &&
                             resize.map[last] == CLRS_MAP_ASYMMETRIC;
        return {from.rank == 5 ? nearest_3d : doubles ? repeating : nearest, 1};
    }
    if (from.rank == 4 && channels != to.shape[1]) {
        return {clrs_type_size(to.type) == 1 ? linear_byte_pixels : linear_float_pixels,
                to.shape[1] * to.shape[2]};
    }
    return {changed > 2 ? linear_3d : linear, channels};
}

Work sample_work(const Job& job) {
    const clrs_filter filter = std::get<clrs_sample>(job.settings).filter;
    const Tensor& to = job.destination;
    if (job.has_boxes()) {
        return {roi_align, to.shape[0]};
    }
    if (!job.source) {
        return {affine_grid, to.shape[0]};
    }
    if (filter == CLRS_FILTER_LINEAR) {
        const double flat = host_minor_version == 24 ? grid_linear_in_1_24 : grid_linear;
        return {to.rank == 5 ? grid_3d : flat, to.shape[1]};
    }
    return {filter == CLRS_FILTER_CUBIC ? grid_cubic : grid_nearest, to.shape[1]};
}

}  // namespace

double cpu_provider_microseconds(Ort::ConstNode node, const Job& job) {
    const double count = count_of(job.destination);
    if (count == 0) {
        return 0;
    }
    const Work work = std::holds_alternative<clrs_resize>(job.settings) ? resize_work(node, job)
                                                                        : sample_work(job);
    const int64_t processors = std::max(1U, std::thread::hardware_concurrency());
    const int64_t threads = std::clamp<int64_t>(work.parts, 1, processors);
    return count * work.nanoseconds / static_cast<double>(threads) / 1000;
}

}  // namespace clresample::ort
