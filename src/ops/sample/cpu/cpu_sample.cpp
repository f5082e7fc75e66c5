#include "ops/sample/cpu/cpu_sample.hpp"

#include "ops/launch/vectors.hpp"
#include "ops/sample/sampling_builder.hpp"

#include <algorithm>

namespace clrs {

#include "sample/cpu/parameters.h"

namespace {

// Of kernels/sample/cpu.
struct CpuSampleOptions {
    int64_t source_bytes = 0;
    int64_t known_run = 0;
    bool interleaved = false;

    void print(Defines& defines) const {
        defines.add("SOURCE_BYTES", source_bytes);
        defines.add("KNOWN_RUN", known_run);
        defines.add("INTERLEAVED", interleaved);
    }
};

// Of kernels/sample/cpu/cpu_picture.cl.
struct CpuPictureOptions {
    int64_t pixel_bytes = 0;
    int64_t channels = 0;
    bool interleaved = false;

    void print(Defines& defines) const {
        defines.add("PIXEL_BYTES", pixel_bytes);
        defines.add("CHANNELS", channels);
        defines.add("INTERLEAVED", interleaved);
    }
};

const BuiltInShapes cpu_picture_shapes{
    {"stored", ShapeFrom{Provenance::pocl_sweep}.width(128).height(8)},
    {"", ShapeFrom{Provenance::pocl_sweep}.width(16).height(32)},
};

const BuiltInShapes cpu_sample_shapes{
    {"", ShapeFrom{Provenance::pocl_sweep}.repeats(16).width(256).height(16)},
};

// A window is found by an int, and lies wholly in the source.
bool holds_windows(const Sampling& sampling) {
    const clrs_tensor& source = sampling.source;
    int64_t reach = 0;
    for (int axis = 2; axis < source.rank; ++axis) {
        if (source.shape[axis] < tap_count(sampling.sample)) {
            return false;
        }
        reach += std::abs(element_step(source, axis)) * source.shape[axis];
    }
    return reach <= INT32_MAX;
}

// The channels that one pixel's vectors take: 1 if the lanes are pixels, 0 if neither will do.
int64_t channel_run(const Sampling& sampling) {
    const clrs_tensor& source = sampling.source;
    const clrs_tensor& destination = sampling.destination;
    const int64_t run = unbroken_channels(source, destination, 1);
    if (run > 1 && source.shape[1] % run == 0 && element_step(source, 1) == 1 &&
        element_step(destination, 1) == 1) {
        return run;
    }
    const int x = source.rank - 1;
    return source.packed_axis < 0 && destination.packed_axis < 0 && element_step(source, x) == 1 &&
                   element_step(destination, x) == 1
               ? 1
               : 0;
}

// Either the components of a row's pixels alternate, or each has a row of its own.
bool has_dense_rows(const Sampling& sampling, int along) {
    const clrs_tensor& field = sampling.coordinates;
    const int64_t pixel_step = element_step(field, along);
    return takes_matrices(sampling.sample) || pixel_step == 1 ||
           (pixel_step == sampling.rank() && element_step(field, sampling.rank() + 1) == 1);
}

// A grid does not care where its rows end, so short rows that follow each other become one.
void join_short_rows(const Sampling& sampling, const LaunchShape& shape, bool interleaved,
                     SampleParameters& p) {
    const int y = sampling.rank();
    const int64_t width = p.axes[0].length;
    const int64_t pixels = width * p.axes[1].length;
    const auto follow = [&](const clrs_tensor& tensor, int axis) {
        return tensor.strides[axis] == width * tensor.strides[axis + 1];
    };
    const bool can_join =
        width == 1 ? has_dense_rows(sampling, y - 1) &&
                         (interleaved || element_step(sampling.destination, y) == 1)
                   : follow(sampling.destination, y) && follow(sampling.coordinates, y - 1);
    if (sampling.sample.warp != CLRS_WARP_GRID || width >= shape.width ||
        pixels > max_axis_length || !can_join) {
        return;
    }
    if (width == 1) {
        p.axes[0].destination_step = p.axes[1].destination_step;
        p.coordinates.along[0] = p.coordinates.along[1];
    }
    p.axes[0].length = static_cast<int>(pixels);
    p.axes[1].length = 1;
}

void cut_tiles(const LaunchShape& shape, SampleParameters& p) {
    const int64_t columns = divide_up(p.axes[0].length, vector_lanes);
    const int64_t rows = p.axes[1].length;
    const int64_t wanted = divide_up(shape.width, vector_lanes);
    const int64_t area = std::min<int64_t>(wanted * shape.height, tile_capacity);
    const int64_t widest = std::clamp(wanted, std::max<int64_t>(area / rows, 1), area);
    const int64_t width = divide_up(columns, divide_up(columns, widest));
    p.tile_width = divider(width * vector_lanes);
    p.tile_height = divider(divide_up(rows, divide_up(rows, area / width)));
    p.x_tiles = divider(divide_up(columns, width));
    p.y_tiles = divider(divide_up(rows, p.tile_height.value));
}

bool suits_vectors(const Target& target, const Sampling& sampling) {
    return target.cpu_kernels && target.device.has_int64 && sampling.samples_elements() &&
           fits_vectors(sampling.source) && fits_vectors(sampling.destination) &&
           fits_vectors(sampling.coordinates) && sampling.coordinates.packed_axis < 0 &&
           holds_windows(sampling) && has_dense_rows(sampling, sampling.rank()) &&
           sampling.sample.padding != CLRS_PADDING_WRAP;
}

}  // namespace

std::optional<Launch> cpu_picture_launch(const Target& target, const Sampling& sampling) {
    const clrs_tensor& destination = sampling.destination;
    // A row's load reaches towards the other row.
    if (!suits_vectors(target, sampling) || !sampling.blends_a_picture() ||
        sampling.source.strides[2] < 2 * sampling.source.shape[1]) {
        return std::nullopt;
    }
    const int64_t channels = destination.shape[1];
    const bool planar = element_step(destination, 3) == 1;
    const bool interleaved =
        element_step(destination, 3) == channels && element_step(destination, 1) == 1;
    if (!planar && !interleaved) {
        return std::nullopt;
    }
    LaunchBuilder builder(target, "sample/cpu/cpu_picture");
    const LaunchShape shape = builder.choose_shape(
        "", cpu_picture_shapes, takes_matrices(sampling.sample) ? "" : " stored");
    CpuPictureParameters parameters{add_sampling(builder, sampling),
                                    add_channel_tables(builder, sampling)};
    builder.define(CpuPictureOptions{sampling.source.shape[1], channels, !planar});
    builder.define(AntialiasOptions{sampling});

    SampleParameters& p = parameters.sampling;
    p.fill[0] = static_cast<unsigned>(element_bits(CLRS_F32, 1));
    cut_tiles(shape, p);
    p.depth = p.channel_groups = divider(1);
    return builder.finish(parameters,
                          int64_t{p.x_tiles.value} * p.y_tiles.value * destination.shape[0],
                          destination.shape[0]);
}

std::optional<Launch> cpu_sample_launch(const Target& target, const Sampling& sampling) {
    const clrs_tensor& source = sampling.source;
    const clrs_tensor& destination = sampling.destination;
    if (!suits_vectors(target, sampling) || sampling.has_stages() ||
        sampling.sample.antialias != 0) {
        return std::nullopt;
    }
    const int64_t run = channel_run(sampling);
    if (run == 0) {
        return std::nullopt;
    }
    LaunchBuilder builder(target, "sample/cpu/cpu_sample");
    const LaunchShape shape =
        builder.choose_shape(run > 1 ? "interleaved" : "planar", cpu_sample_shapes);
    CpuSampleParameters parameters{add_sampling(builder, sampling), static_cast<int>(run),
                                   slice_step(source, 1, run), slice_step(destination, 1, run)};
    builder.define(CpuSampleOptions{element_size(source), run == 3 || run == 4 ? run : 0, run > 1});

    SampleParameters& p = parameters.sampling;
    p.axes[0].source_step = to_step(element_step(source, source.rank - 1));
    join_short_rows(sampling, shape, run > 1, p);
    cut_tiles(shape, p);
    p.depth = divider(sampling.rank() == 3 ? destination.shape[2] : 1);
    const int64_t tiles =
        int64_t{p.x_tiles.value} * p.y_tiles.value * p.depth.value * destination.shape[0];
    const int64_t runs = source.shape[1] / run;
    const int64_t groups = divide_up(runs, target.affordable_repeats(shape.repeats, tiles * runs));
    p.channels = static_cast<int>(runs);
    p.channels_per_group = static_cast<int>(divide_up(runs, groups));
    p.channel_groups = divider(divide_up(runs, p.channels_per_group));
    return builder.finish(parameters, tiles * p.channel_groups.value, destination.shape[0]);
}

}  // namespace clrs
