#include "commands/alpha.hpp"
#include "commands/commands.hpp"
#include "commands/resize_geometry.hpp"
#include "data/pixels.hpp"

namespace clresample::cli {
namespace {

// Makes the rows from `first_row` on, of a result that has `rows`, from a premultiplied channel.
Resize band_of(Resize resize, float fill, std::int64_t first_row, std::int64_t rows) {
    std::int64_t& start = resize.target_start[first_spatial_axis];
    std::int64_t& length = resize.target_length[first_spatial_axis];
    length = length == 0 ? rows - start : length;
    start -= first_row;
    resize.fill = fill;
    resize.integer_arithmetic = CLRS_LIKE_EXACT;
    return resize;
}

// A model's preprocessor converts a picture to RGB before all else.
bool drops_alpha_first(const ResizeOptions& options) {
    return options.geometry.given() && options.channel_order.by_colour;
}

}  // namespace

OperationReport resize_file(const GlobalOptions& global, const ResizeOptions& options) {
    const bool blends = options.filter.blends();
    FileOptions files = options.files;
    if (options.argmax) {
        files.dtype = files.dtype.value_or(CLRS_I32);
    }
    const Job job = load_job(files, options.filter, blends, options.argmax || options.normalises());
    ResizeGeometry geometry = describe_geometry(options, job);
    Channels channels = describe_channels(options, job);
    const std::vector<float> fill = input_fill(options, job);
    Shape shape = channels.output_shape(geometry.shape);
    if (options.argmax) {
        geometry.resize.argmax = 1;
        shape[channel_axis] = 1;
    }
    const Target target = job.target(shape);

    Executor executor(global);
    if (!blends || options.argmax || !job.picture || !has_transparency(job.source.array) ||
        drops_alpha_first(options)) {
        channels.take_fill(fill);
        channels.apply_to(geometry.resize);
        return executor.report(
            save_result(job, executor.resize(geometry.resize, job.source, target)));
    }
    const PlaneSampler resize = [&](const HostTensor& plane, float plane_fill, const Target& band,
                                    std::int64_t first_row) {
        const std::int64_t rows = target.shape[first_spatial_axis];
        return executor.resize(band_of(geometry.resize, plane_fill, first_row, rows), plane, band);
    };
    return executor.report(save_result(job, sample_premultiplied(executor, job.source.array, target,
                                                                 channels, {resize, true, fill})));
}

}  // namespace clresample::cli
