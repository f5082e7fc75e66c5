#include "bench/check.hpp"

#include "bench/taps.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <random>
#include <sstream>

namespace clresample::bench {
namespace {

constexpr std::size_t probe_count = 4096;
constexpr int first_spatial_axis = 2;

// Kernels peel up to a vector of elements at each end of an axis.
constexpr std::int64_t edge_width = 16;

// On data that spans 1.
constexpr double float_error = 2e-5;

// Two passes that each round to 8 bits, the first one's error grown by negative lobes.
constexpr double fixed_point_error = 1.5;

class Reference {
public:
    Reference(const Workload& workload, const Inputs& inputs)
        : workload_(workload), inputs_(inputs), rank_(static_cast<int>(workload.input.size())) {
        if (workload.operation == Operation::resize) {
            resize_ = describe_resize(workload);
        } else {
            sample_ = describe_sample(workload);
        }
    }

    // Of the values that ties allow, the one nearest to `found`.
    [[nodiscard]] double expected(const Index& output, double found) const {
        double best = evaluate(output, 0);
        const unsigned choices = jumps() ? 1U << workload_.output.size() : 1;
        for (unsigned sides = 1; sides < choices; ++sides) {
            const double other = evaluate(output, sides);
            best = std::abs(other - found) < std::abs(best - found) ? other : best;
        }
        return best;
    }

    [[nodiscard]] double tolerance(const Index& output, double value) const {
        return blending_error() / normalization(workload_, output[1]).deviation +
               storing_error(workload_.destination_type, value);
    }

private:
    using AxisTaps = std::array<Taps, CLRS_MAX_RANK>;

    [[nodiscard]] clrs_filter filter() const {
        return resize_ ? resize_->filter[rank_ - 1] : sample_->filter;
    }

    [[nodiscard]] bool jumps() const {
        return filter() == CLRS_FILTER_NEAREST || filter() == CLRS_FILTER_BOX;
    }

    [[nodiscard]] bool in_pipeline_of(clrs_framework framework) const {
        return resize_ && workload_.source_type == CLRS_U8 &&
               resize_->integer_arithmetic == framework;
    }

    [[nodiscard]] bool clips_each_pass() const {
        return in_pipeline_of(CLRS_LIKE_PILLOW) || in_pipeline_of(CLRS_LIKE_TORCH);
    }

    // In the source's units.
    [[nodiscard]] double blending_error() const {
        if (filter() == CLRS_FILTER_NEAREST) {
            return workload_.normalize ? float_error * value_range(workload_.source_type).span()
                                       : 0;
        }
        double error = float_error;
        for (int axis = first_spatial_axis; axis < rank_; ++axis) {
            error += coordinate_error(workload_.input[axis]);
        }
        const bool own_pipeline = resize_ && is_integer(workload_.source_type) &&
                                  resize_->integer_arithmetic != CLRS_LIKE_EXACT;
        return error * value_range(workload_.source_type).span() +
               (own_pipeline ? fixed_point_error - 0.5 * is_integer(workload_.destination_type)
                             : 0);
    }

    [[nodiscard]] std::int64_t output_length(int axis) const {
        return workload_.output[axis - first_spatial_axis];
    }

    [[nodiscard]] double affine_coordinate(const Index& output, int component) const {
        const auto dimensions = static_cast<int>(workload_.output.size());
        const std::int64_t row = (output[0] * dimensions + component) * (dimensions + 1);
        double sum = inputs_.coordinate(row + dimensions);
        for (int k = 0; k < dimensions; ++k) {
            const int axis = rank_ - 1 - k;
            sum += inputs_.coordinate(row + k) *
                   to_normalized(output[axis], output_length(axis), sample_->align_corners != 0);
        }
        return sum;
    }

    [[nodiscard]] double stored_coordinate(const Index& output, int component) const {
        std::int64_t point = output[0];
        for (int axis = first_spatial_axis; axis < rank_; ++axis) {
            point = point * output_length(axis) + output[axis];
        }
        return inputs_.coordinate(point * (rank_ - first_spatial_axis) + component);
    }

    [[nodiscard]] double sampled_pixel(const Index& output, int axis) const {
        const int component = rank_ - 1 - axis;
        if (workload_.operation == Operation::flow) {
            return output[axis] + stored_coordinate(output, component);
        }
        const double normalized = workload_.operation == Operation::affine
                                      ? affine_coordinate(output, component)
                                      : stored_coordinate(output, component);
        return to_pixels(normalized, workload_.input[axis], sample_->align_corners != 0);
    }

    [[nodiscard]] double blend(const AxisTaps& taps, Index index, int axis) const {
        if (axis >= std::min(rank_, CLRS_MAX_RANK)) {
            return inputs_.source(index);
        }
        double sum = 0;
        for (const Tap& tap : taps[axis]) {
            index[axis] = tap.index;
            sum += tap.weight * blend(taps, index, axis + 1);
        }
        const bool last_pass = axis == first_spatial_axis;
        const bool clips = clips_each_pass() || (last_pass && in_pipeline_of(CLRS_LIKE_OPENCV));
        return clips ? std::clamp(sum, 0.0, 255.0) : sum;
    }

    // Bit k of `sides` chooses the side of a tie on spatial axis k.
    [[nodiscard]] double evaluate(const Index& output, unsigned sides) const {
        AxisTaps taps;
        for (int axis = first_spatial_axis; axis < rank_; ++axis) {
            const int side = (sides >> (axis - first_spatial_axis) & 1U) != 0 ? 1 : -1;
            const AxisLengths lengths{workload_.input[axis], output_length(axis)};
            taps[axis] =
                resize_ ? resize_taps(*resize_, axis, lengths, output[axis], side)
                        : sample_taps(*sample_, lengths.input, sampled_pixel(output, axis), side);
        }
        const auto [mean, deviation] = normalization(workload_, output[1]);
        const double value = (blend(taps, output, first_spatial_axis) - mean) / deviation;
        const Range range = value_range(workload_.destination_type);
        return is_integer(workload_.destination_type) ? std::clamp(value, range.low, range.high)
                                                      : value;
    }

    const Workload& workload_;
    const Inputs& inputs_;
    int rank_;
    std::optional<Resize> resize_;
    std::optional<Sample> sample_;
};

// Where a framework strays from its own formula, a mismatch would prove nothing.
void require_modelled(const Workload& workload) {
    const auto refuse_if = [](bool strays, const std::string& what) {
        if (strays) {
            throw std::runtime_error("the benchmark cannot check " + what);
        }
    };
    refuse_if(
        workload.like == CLRS_LIKE_GGML && workload.flags == (CLRS_ALIGN_CORNERS | CLRS_ANTIALIAS),
        "ggml's antialias with aligned corners");
    refuse_if(workload.like == CLRS_LIKE_TFLITE && workload.mode == CLRS_MODE_LINEAR &&
                  workload.source_type == CLRS_I8,
              "LiteRT's linear kernel for i8");
    const auto any_axis = [&](auto compare) {
        return !std::equal(workload.output.begin(), workload.output.end(),
                           workload.input.begin() + first_spatial_axis, std::not_fn(compare));
    };
    refuse_if(workload.like == CLRS_LIKE_OPENCV && workload.mode == CLRS_MODE_AREA &&
                  any_axis(std::less<>()) && any_axis(std::greater<>()),
              "OpenCV's area where one axis shrinks and another grows");
}

std::int64_t probe_along(std::int64_t length, std::mt19937_64& random) {
    const auto from_edge = static_cast<std::int64_t>(random() % std::min(length, edge_width));
    switch (random() % 4) {
        case 0:
            return from_edge;
        case 1:
            return length - 1 - from_edge;
        default:
            return static_cast<std::int64_t>(random() % length);
    }
}

std::string index_text(const Index& index, std::size_t rank) {
    std::string text;
    for (std::size_t axis = 0; axis < rank; ++axis) {
        text += (axis == 0 ? "[" : ", ") + std::to_string(index[axis]);
    }
    return text + "]";
}

}  // namespace

std::vector<Index> choose_probes(const clrs_tensor& destination) {
    std::mt19937_64 random;
    std::vector<Index> probes(probe_count);
    for (int axis = 0; axis < destination.rank; ++axis) {
        for (Index& probe : probes) {
            probe[axis] = probe_along(destination.shape[axis], random);
        }
        probes.front()[axis] = 0;
        probes.back()[axis] = destination.shape[axis] - 1;
    }
    return probes;
}

void check_outputs(const Workload& workload, const Inputs& inputs, const std::vector<Index>& probes,
                   const std::vector<double>& values) {
    require_modelled(workload);
    const Reference reference(workload, inputs);
    std::size_t wrong = 0;
    std::ostringstream first;
    for (std::size_t i = 0; i < probes.size(); ++i) {
        const double expected = reference.expected(probes[i], values[i]);
        const bool right =
            std::abs(values[i] - expected) <= reference.tolerance(probes[i], expected);
        if (!right && wrong++ == 0) {
            first << index_text(probes[i], workload.input.size()) << " is " << values[i]
                  << " and should be " << expected;
        }
    }
    if (wrong != 0) {
        throw WrongResult("wrong result in " + std::to_string(wrong) + " of " +
                          std::to_string(probes.size()) + " sampled outputs: " + first.str());
    }
}

}  // namespace clresample::bench
