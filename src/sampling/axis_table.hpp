#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace clrs {

// A nearest index as floor(i * step + offset), or floor(i * step + offset + 0.499f) with
// `use_round`, in unfused float32, then clamped to the table's [lowest, highest].
struct IndexFormula {
    float step = 1;
    float offset = 0;
    bool use_round = false;
};

// One axis of a resize, with every convention folded in. Output i is the sum over k < count[i] of
// weight[i * taps + k] times the source at clamp(first[i] + k, lowest, highest).
struct AxisTable {
    enum class Kind {
        keep,  // output i is source i; the vectors are empty
        pick,  // output i is source first[i]; only `first` is filled
        blend
    };

    Kind kind = Kind::keep;
    int32_t length = 0;  // of the destination
    int32_t taps = 1;    // the largest count; shorter rows of weights are padded with zeros
    int32_t lowest = 0;
    int32_t highest = 0;
    // Outputs outside this range take the fill value. They repeat the nearest entry inside it.
    int32_t inside_begin = 0;
    int32_t inside_end = 0;

    // Edges are folded into the weights, so taps lie in [lowest, highest]. OpenCV's pipelines
    // alone keep two taps that clamp onto one pixel, because one truncates each product.
    std::vector<int32_t> first;
    std::vector<int32_t> count;
    // A zero inside a window is -0, so that a kernel can tell the padding by its bits.
    std::vector<float> weights;          // Pipeline::floating
    std::vector<int32_t> fixed_weights;  // the other pipelines, scaled by 2^fixed_bits
    int32_t fixed_bits = 0;

    // Set where it is known to give exactly `first`.
    std::optional<IndexFormula> formula;

    // Set in place of the vectors for a long axis. It gives the table of outputs `begin` to `end`.
    std::function<AxisTable(int32_t begin, int32_t end)> part;
};

inline AxisTable kept_axis(int64_t length) {
    AxisTable table;
    table.length = table.inside_end = static_cast<int32_t>(length);
    table.highest = std::max(table.length - 1, 0);
    return table;
}

}  // namespace clrs
