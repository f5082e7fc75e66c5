#include "bench/check.hpp"

#include "reference/elements.hpp"
#include "reference/resize.hpp"
#include "reference/sample.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <functional>
#include <random>
#include <sstream>

namespace clresample::bench {
namespace {

constexpr std::size_t probe_count = 4096;

// Kernels peel up to a vector of elements at each end of an axis.
constexpr std::int64_t edge_width = 16;

// On data that spans 1.
constexpr double float_error = 2e-5;

// Two passes that each round to 8 bits, the first one's error grown by negative lobes.
constexpr double fixed_point_error = 1.5;

// How far float32 arithmetic may move a coordinate, in epsilons of the axis's length.
constexpr double coordinate_slack = 4;

bool is_integer(clrs_type type) {
    return reference::element_type(type).is_integer();
}

bool picks_pixels(const Workload& workload) {
    return workload.mode == CLRS_MODE_NEAREST || workload.mode == CLRS_MODE_NEAREST_EXACT;
}

// The right values of an output, before it is normalised and stored.
std::function<reference::Interval(const Index&)> oracle(const Workload& workload,
                                                        const Inputs& inputs) {
    const reference::LazyArray source{upright_input(workload),
                                      [&](const Index& index) { return inputs.source(index); }};
    Shape destination = shape_of(destination_tensor(workload));
    destination[1] = workload.input[1];  // the scores, where labels are stored
    if (workload.operation != Operation::resize) {
        // Where pixels blend, blending_error allows for the coordinates.
        return reference::sample(describe_sample(workload), source, inputs.coordinates(),
                                 destination, picks_pixels(workload) ? coordinate_slack : 0);
    }
    return [resized = reference::resize(describe_resize(workload), source, workload.source_type,
                                        destination)](const Index& index) {
        const double value = resized.at(index);
        return reference::Interval{value, value};
    };
}

// In the source's units.
double blending_error(const Workload& workload) {
    const double span = value_range(workload.source_type).span();
    // In float32, a colour that lies within a rounding error of a tie may go either way.
    const double tie =
        workload.pixel_format != CLRS_PIXELS_NONE && workload.like != CLRS_LIKE_OPENCV ? 1 : 0;
    if (picks_pixels(workload)) {
        return tie + (workload.normalize ? float_error * span : 0);
    }
    double error = float_error;
    for (std::size_t axis = first_spatial_axis; axis < workload.input.size(); ++axis) {
        error += coordinate_slack * FLT_EPSILON * static_cast<double>(workload.input[axis]);
    }
    const bool own_pipeline = workload.operation == Operation::resize &&
                              is_integer(workload.source_type) && workload.like != CLRS_LIKE_EXACT;
    return tie + error * span +
           (own_pipeline ? fixed_point_error - 0.5 * is_integer(workload.destination_type) : 0);
}

// Of the values that the destination may hold before they are rounded, the nearest to `found`.
double nearest_right_value(const Workload& workload, const reference::Interval& right,
                           const Normalization& normalization, double found) {
    const Range range = value_range(workload.destination_type);
    const auto stored = [&](double value) {
        value = (value - normalization.mean) / normalization.deviation;
        return is_integer(workload.destination_type) ? std::clamp(value, range.low, range.high)
                                                     : value;
    };
    return std::fmin(std::fmax(found, stored(right.low)), stored(right.high));
}

// `found` if its score is the best, within the error of a score; else the label of the best.
double nearest_right_label(const Workload& workload,
                           const std::function<reference::Interval(const Index&)>& scores,
                           Index index, double found) {
    std::vector<double> all;
    for (index[1] = 0; index[1] < workload.input[1]; ++index[1]) {
        const Normalization scaling = normalization(workload, index[1]);
        all.push_back((scores(index).low - scaling.mean) / scaling.deviation);
    }
    const auto best = std::max_element(all.begin(), all.end());
    const double margin = 2 * blending_error(workload) / normalization(workload, 0).deviation;
    const bool is_label = found >= 0 && found < static_cast<double>(all.size());
    return is_label && all[static_cast<std::size_t>(found)] >= *best - margin
               ? found
               : static_cast<double>(best - all.begin());
}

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
    refuse_if(reference::family(workload.like) == CLRS_LIKE_OPENCV &&
                  workload.mode == CLRS_MODE_AREA && any_axis(std::less<>()) &&
                  any_axis(std::greater<>()),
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

std::string index_text(const Index& index) {
    std::string text;
    for (std::size_t axis = 0; axis < index.size(); ++axis) {
        text += (axis == 0 ? "[" : ", ") + std::to_string(index[axis]);
    }
    return text + "]";
}

}  // namespace

std::vector<Index> choose_probes(const clrs_tensor& destination) {
    std::mt19937_64 random;
    std::vector<Index> probes(probe_count, Index(destination.rank));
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
    const auto right_values = oracle(workload, inputs);
    std::size_t wrong = 0;
    std::ostringstream first;
    for (std::size_t i = 0; i < probes.size(); ++i) {
        const Normalization scaling = normalization(workload, probes[i][1]);
        const double expected =
            workload.argmax
                ? nearest_right_label(workload, right_values, probes[i], values[i])
                : nearest_right_value(workload, right_values(probes[i]), scaling, values[i]);
        const double tolerance = workload.argmax
                                     ? 0
                                     : blending_error(workload) / scaling.deviation +
                                           storing_error(workload.destination_type, expected);
        const bool right = std::abs(values[i] - expected) <= tolerance;
        if (!right && wrong++ == 0) {
            first << index_text(probes[i]) << " is " << values[i] << " and should be " << expected;
        }
    }
    if (wrong != 0) {
        throw WrongResult("wrong result in " + std::to_string(wrong) + " of " +
                          std::to_string(probes.size()) + " sampled outputs: " + first.str());
    }
}

}  // namespace clresample::bench
