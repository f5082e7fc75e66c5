#include "bench/baseline.hpp"

#include "bench/embedded.hpp"
#include "bench/trial.hpp"

namespace clresample::bench {
namespace {

const char* baseline_for(const Workload& workload) {
    const bool is_plain_2d =
        workload.output.size() == 2 && workload.flags == 0 && !workload.normalize;
    const bool on_half_images = workload.source_type == CLRS_F16 &&
                                workload.destination_type == CLRS_F16 &&
                                workload.source_layout == CLRS_LAYOUT_MNN_IMAGE &&
                                workload.destination_layout == CLRS_LAYOUT_MNN_IMAGE;
    if (!is_plain_2d || !on_half_images) {
        return nullptr;
    }
    const bool linear = workload.mode == CLRS_MODE_LINEAR;
    if (workload.operation == Operation::grid) {
        return linear && workload.padding == CLRS_PADDING_ZEROS ? embedded::grid_baseline : nullptr;
    }
    // At other ratios a pick depends on the rounding, which the baseline does not match.
    const bool doubles =
        workload.output[0] == 2 * workload.input[2] && workload.output[1] == 2 * workload.input[3];
    if (workload.operation != Operation::resize || workload.like != CLRS_LIKE_MNN || !doubles) {
        return nullptr;
    }
    return linear                               ? embedded::bilinear_baseline
           : workload.mode == CLRS_MODE_NEAREST ? embedded::nearest_baseline
                                                : nullptr;
}

// Scales and offsets along x and y, from an output's index or a grid's coordinate to a pixel.
cl_float4 map_of(const Workload& workload) {
    if (workload.operation == Operation::grid) {
        const float x = static_cast<float>(workload.input[3]) / 2;
        const float y = static_cast<float>(workload.input[2]) / 2;
        return {{x, y, x - 0.5F, y - 0.5F}};
    }
    const float offset = workload.mode == CLRS_MODE_LINEAR ? -0.25F : 0;
    return {{0.5F, 0.5F, offset, offset}};
}

}  // namespace

std::optional<double> time_baseline(Workbench& workbench, const Workload& workload,
                                    double seconds) {
    const char* source = baseline_for(workload);
    if (source == nullptr) {
        return std::nullopt;
    }
    const cl::Program program(workbench.context(), source);
    program.build({workbench.device()});
    cl::Kernel kernel(program, "baseline");

    const Trial trial(workbench, workload);
    const Bindings bound = trial.bindings();
    const auto in = [&](int axis) { return static_cast<cl_int>(workload.input[axis]); };
    const auto out = [&](int axis) { return static_cast<cl_int>(workload.output[axis]); };
    const cl_int4 count{{(in(1) + 3) / 4, out(1), in(0) * out(0), 0}};
    kernel.setArg(0, sizeof(cl_mem), &bound.source.object);
    kernel.setArg(1, sizeof(cl_mem), &bound.destination.object);
    kernel.setArg(2, count);
    kernel.setArg(3, cl_int2{{in(3), in(2)}});
    kernel.setArg(4, cl_int2{{out(1), out(0)}});
    kernel.setArg(5, map_of(workload));
    if (workload.operation == Operation::grid) {
        kernel.setArg(6, sizeof(cl_mem), &bound.coordinates.object);
    }
    // The plain tier's tile for images.
    const cl::NDRange group(1, 16, 4);
    const cl::NDRange items(count.s[0], (count.s[1] + 15) & -16, (count.s[2] + 3) & -4);
    const Action launch = [&] {
        workbench.queue().enqueueNDRangeKernel(kernel, cl::NullRange, items, group);
    };
    launch();
    trial.check();
    return workbench.milliseconds_per(launch, seconds);
}

}  // namespace clresample::bench
