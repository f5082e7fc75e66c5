#include "commands/channels.hpp"
#include "commands/commands.hpp"
#include "commands/resize_geometry.hpp"
#include "data/pixels.hpp"

namespace clresample::cli {
namespace {

std::vector<float> in_output_order(const std::vector<float>& fill, const Channels& channels) {
    if (fill.empty() || channels.order.empty()) {
        return fill;
    }
    std::vector<float> ordered;
    ordered.reserve(channels.order.size());
    for (const std::int32_t channel : channels.order) {
        ordered.push_back(fill[channel]);
    }
    return ordered;
}

std::vector<float> premultiplied(std::vector<float> colour, float opaque) {
    for (std::size_t i = 0; i + 1 < colour.size(); ++i) {
        colour[i] *= colour.back() / opaque;
    }
    return colour;
}

}  // namespace

OperationReport resize_file(const GlobalOptions& global, const ResizeOptions& options) {
    const bool blends = options.filter.blends();
    const Job job =
        load_job(options.files, blends, !options.mean.empty() || !options.deviation.empty());
    ResizeGeometry geometry = describe_geometry(options, job);
    Channels channels = describe_channels(options, job);
    const std::vector<float> fill = input_fill(options, job);
    const Target target = job.target(channels.output_shape(geometry.shape));

    Executor executor(global);
    if (!blends || !job.picture || !has_transparency(job.source.array)) {
        channels.fill = in_output_order(fill, channels);
        channels.apply_to(geometry.resize);
        return executor.report(
            save_result(job, executor.resize(geometry.resize, job.source, target)));
    }
    Channels only_fill;
    only_fill.fill = premultiplied(fill, full_scale(job.source.array.type));
    only_fill.apply_to(geometry.resize);
    const Sampler resize = [&](const HostTensor& source, const Target& to) {
        return executor.resize(geometry.resize, source, to);
    };
    return executor.report(
        save_result(job, sample_premultiplied(executor, job, geometry.shape, channels, resize)));
}

}  // namespace clresample::cli
