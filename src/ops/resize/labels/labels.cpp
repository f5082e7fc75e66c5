#include "ops/resize/labels/labels.hpp"

#include "ops/resize/entries.hpp"
#include "ops/resize/pass_builder.hpp"
#include "tensor/frame.hpp"
#include "tensor/tensor.hpp"

namespace clrs {

#include "resize/labels/parameters.h"

namespace {

// Of kernels/resize/labels.
struct LabelsOptions {
    int64_t rows;

    void print(Defines& defines) const { defines.add("ROWS", rows); }
};

const BuiltInShapes labels_shapes{
    {"", ShapeFrom{Provenance::h100_sweep}.group(256).rows(8).registers(64)},
    {"", ShapeFrom{Provenance::guess}.group(64).rows(8)}};

bool is_plain_buffer(const clrs_tensor& tensor) {
    return tensor.rank == 4 && !is_image(tensor) && !is_yuv(tensor) && tensor.packed_axis < 0;
}

bool suits(const Pass& pass) {
    const Finish& finish = pass.finish;
    return finish.compared_axis == 1 && is_plain_buffer(pass.source) &&
           is_plain_buffer(pass.destination) && pass.keeps(0) && pass.keeps(1) &&
           pass.tables.pipeline == Pipeline::floating && finish.quantize == Quantize::none &&
           !finish.fills && !finish.normalizes && pass.axis(2).taps <= 2 && pass.axis(3).taps <= 2;
}

std::vector<RowBand> bands_of(const std::vector<int32_t>& rows, int most) {
    constexpr size_t words = sizeof(TwoTaps) / sizeof(int32_t);
    std::vector<RowBand> bands{{0, 1}};
    for (int y = 1; y < static_cast<int>(rows.size() / words); ++y) {
        const int32_t* taps = &rows[y * words];
        if (bands.back().count < most && std::equal(taps, taps + 2, taps - words)) {
            ++bands.back().count;
        } else {
            bands.push_back({y, 1});
        }
    }
    return bands;
}

}  // namespace

std::optional<Launch> labels_launch(const Target& target, const Pass& pass) {
    if (!suits(pass)) {
        return std::nullopt;
    }
    const clrs_tensor& from = pass.source;
    const clrs_tensor& to = pass.destination;
    PassBuilder builder(target, pass, "resize/labels/labels");
    const LaunchShape shape = builder.choose_shape("", labels_shapes);
    const int height = std::min(shape.rows, 1 << ceil_log2(divide_up(to.shape[2], from.shape[2])));
    builder.define(LabelsOptions{height});
    const auto two_taps = [&](int axis) {
        return entries_of(pass.axis(axis), Pipeline::floating, EntryForm::two_taps);
    };
    const std::vector<int32_t> rows = two_taps(2);
    const std::vector<RowBand> bands = bands_of(rows, height);
    const auto band_count = static_cast<int64_t>(bands.size());
    const LabelsParameters parameters{{},
                                      divider(to.shape[3]),
                                      divider(band_count),
                                      step_along(from, 3),
                                      step_along(from, 2),
                                      step_along(from, 1),
                                      step_along(from, 0),
                                      step_along(to, 3),
                                      step_along(to, 2),
                                      step_along(to, 0),
                                      static_cast<int>(to.shape[1]),
                                      builder.add_table(two_taps(3)),
                                      builder.add_table(rows),
                                      builder.add_table(as_words(bands))};
    return builder.finish(parameters, to.shape[0] * band_count * to.shape[3]);
}

}  // namespace clrs
