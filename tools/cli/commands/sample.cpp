#include "commands/alpha.hpp"
#include "commands/commands.hpp"
#include "commands/coordinates.hpp"

namespace clresample::cli {
namespace {

Sample describe_sample(const SampleOptions& options, clrs_warp warp) {
    const FilterOptions& filter = options.filter;
    Sample sample(filter.like.value_or(CLRS_LIKE_EXACT), filter.mode.value_or(CLRS_MODE_LINEAR),
                  options.padding, filter.align_corners ? CLRS_ALIGN_CORNERS : 0);
    sample.warp = warp;
    sample.cubic_coefficient = filter.cubic_coefficient.value_or(sample.cubic_coefficient);
    sample.antialias = options.antialias ? 1 : 0;
    sample.spatial_scale = options.spatial_scale;
    sample.sampling_ratio = options.sampling_ratio;
    sample.aligned = options.aligned ? 1 : 0;
    sample.pool = options.pool;
    return sample;
}

// The default, however it is written, is transparent around a picture with alpha.
bool has_fill(const SampleOptions& options) {
    return !options.fill.empty() && options.fill != std::vector<double>{0};
}

}  // namespace

OperationReport sample_file(const GlobalOptions& global, const SampleOptions& options) {
    const bool blends = options.filter.blends() || options.antialias;
    Job job = load_job(options.files, options.filter, blends, options.normalises());
    const Coordinates coordinates = load_coordinates(options, job);
    const bool makes_a_list =
        coordinates.warp == CLRS_WARP_ROI_ALIGN || coordinates.shape[batch_axis] != 1;
    if (makes_a_list && !job.layout.batch && job.format == Format::npy &&
        !options.files.out_layout) {
        job.layout = job.layout.channels_last ? nhwc : nchw;
    }
    Sample operation = describe_sample(options, coordinates.warp);
    Channels channels = describe_channels(options, job);
    const std::vector<float> fill =
        has_fill(options) ? input_fill(options, job) : std::vector<float>();
    const Target target = job.target(channels.output_shape(coordinates.shape));

    Executor executor(global);
    // An opaque picture is premultiplied too, for it blends with the transparency around it.
    if (!blends || !job.picture_with_alpha()) {
        if (options.fill.size() == 1 && !job.picture_with_alpha()) {
            operation.fill = options.fill[0];  // a label may need more than a float
        } else {
            channels.take_fill(fill);
        }
        channels.apply_to(operation);
        return executor.report(
            save_result(job, executor.sample(operation, job.source, coordinates.values, target)));
    }
    // No bands: moving a matrix or a flow to a band's first row would change how it rounds.
    const PlaneSampler sample = [&](const HostTensor& plane, float plane_fill, const Target& whole,
                                    std::int64_t) {
        operation.fill = plane_fill;
        return executor.sample(operation, plane, coordinates.values, whole);
    };
    return executor.report(save_result(job, sample_premultiplied(executor, job.source.array, target,
                                                                 channels, {sample, false, fill})));
}

}  // namespace clresample::cli
