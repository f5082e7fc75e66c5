#include "commands/alpha.hpp"
#include "commands/commands.hpp"
#include "commands/coordinates.hpp"
#include "messages.hpp"

namespace clresample::cli {
namespace {

Sample describe_sample(const SampleOptions& options, clrs_warp warp) {
    const FilterOptions& filter = options.filter;
    Sample sample(filter.like.value_or(CLRS_LIKE_EXACT), filter.mode.value_or(CLRS_MODE_LINEAR),
                  options.padding, filter.align_corners ? CLRS_ALIGN_CORNERS : 0);
    sample.warp = warp;
    sample.cubic_coefficient = filter.cubic_coefficient.value_or(sample.cubic_coefficient);
    sample.fill = options.fill.value_or(sample.fill);
    return sample;
}

}  // namespace

OperationReport sample_file(const GlobalOptions& global, const SampleOptions& options) {
    const Job job = load_job(options.files, options.filter.blends(), false);
    if (job.picture_with_alpha() && options.fill.value_or(0) != 0) {
        fail("--fill does not apply to ", options.files.input,
             ": outside a picture with alpha, all is transparent");
    }
    const Coordinates coordinates = load_coordinates(options, job);
    const Sample operation = describe_sample(options, coordinates.warp);
    const Target target = job.target(coordinates.shape);

    Executor executor(global);
    // An opaque picture is premultiplied too, for it blends with the transparency around it.
    if (!options.filter.blends() || !job.picture_with_alpha()) {
        return executor.report(
            save_result(job, executor.sample(operation, job.source, coordinates.values, target)));
    }
    // No bands: moving a matrix or a flow to a band's first row would change how it rounds.
    const PlaneSampler sample = [&](const HostTensor& plane, float, const Target& whole,
                                    std::int64_t) {
        return executor.sample(operation, plane, coordinates.values, whole);
    };
    return executor.report(save_result(
        job, sample_premultiplied(executor, job.source.array, target, {}, {sample, false, {}})));
}

}  // namespace clresample::cli
