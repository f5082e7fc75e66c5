#include "saving.hpp"

#include <algorithm>
#include <thread>

namespace clresample::ggml {
namespace {

// For each element of the result: ggml 0.12 on one thread of a Zen 5. To see how well they choose,
// run `test/plugins/ggml/benchmark BUILD_DIR --sizes`.
constexpr double nearest_nanoseconds = 1.2;
constexpr double bilinear_nanoseconds = 7.5;
constexpr double bicubic_nanoseconds = 23;
constexpr double antialias_tap_nanoseconds = 2.5;  // on top of bilinear

// The kernels on one thread of a Zen 3 under PoCL. On other devices they are taken to be free.
constexpr double read_nanoseconds = 0.6;
constexpr double written_nanoseconds = 0.3;

// In place of that last one, for the plain programs on a Zen 5.
constexpr double plain_written_nanoseconds = 4.5;
constexpr double plain_tap_nanoseconds = 0.55;

// Assumed: a launch and the wait for it.
constexpr double launch_microseconds = 50;

// Assumed: pageable memory over PCIe 3, with the device's buffers allocated for each run.
constexpr double transferred_bytes_per_microsecond = 5000;

double antialias_taps(const Node& node, int axis) {
    const auto length = static_cast<double>(node.source.ne[axis]);
    return std::min(length, 2 * std::max(1.0, length / static_cast<double>(node.result.ne[axis])));
}

double nanoseconds_per_element(const Node& node) {
    if ((node.mode & GGML_SCALE_FLAG_ANTIALIAS) != 0) {
        return bilinear_nanoseconds +
               antialias_tap_nanoseconds * antialias_taps(node, 0) * antialias_taps(node, 1);
    }
    if (node.filter() == GGML_SCALE_MODE_NEAREST) {
        return nearest_nanoseconds;
    }
    return node.filter() == GGML_SCALE_MODE_BILINEAR ? bilinear_nanoseconds : bicubic_nanoseconds;
}

// Along an axis.
double taps(const Node& node, int axis) {
    if ((node.mode & GGML_SCALE_FLAG_ANTIALIAS) != 0) {
        return antialias_taps(node, axis);
    }
    return node.filter() == GGML_SCALE_MODE_NEAREST    ? 1
           : node.filter() == GGML_SCALE_MODE_BILINEAR ? 2
                                                       : 4;
}

// A kernel reads whole rows, however few of their pixels are taps.
double kernel_nanoseconds(const Node& node, Kernels kernels) {
    const auto [width, height, channels, batch] = node.result.ne;
    const double rows = std::min(static_cast<double>(node.source.ne[1]),
                                 taps(node, 1) * static_cast<double>(height));
    const double each =
        kernels == Kernels::plain_on_cpu
            ? plain_written_nanoseconds + plain_tap_nanoseconds * taps(node, 0) * taps(node, 1)
            : written_nanoseconds;
    return static_cast<double>(channels * batch) *
           (read_nanoseconds * rows * static_cast<double>(node.source.ne[0]) +
            each * static_cast<double>(height * width));
}

}  // namespace

double saving_microseconds(const Node& upscale, uint64_t bytes_transferred, Kernels kernels) {
    static const int64_t processors = std::max(1U, std::thread::hardware_concurrency());
    const auto [width, height, channels, batch] = upscale.result.ne;
    // ggml shares out channels alone among its threads.
    const int64_t busiest_share = (channels + processors - 1) / processors;
    const auto elements = static_cast<double>(width * height * busiest_share * batch);
    const double on_cpu = elements == 0 ? 0 : elements * nanoseconds_per_element(upscale) / 1000;
    const double in_kernel =
        kernels == Kernels::on_gpu
            ? 0
            : kernel_nanoseconds(upscale, kernels) / static_cast<double>(processors) / 1000;
    return on_cpu - in_kernel - launch_microseconds -
           static_cast<double>(bytes_transferred) / transferred_bytes_per_microsecond;
}

}  // namespace clresample::ggml
