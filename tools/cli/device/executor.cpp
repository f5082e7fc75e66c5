#include "device/executor.hpp"

#include "device/open.hpp"
#include "device/queries.hpp"
#include "files/frame.hpp"
#include "messages.hpp"

#include <algorithm>
#include <utility>

namespace clresample::cli {
namespace {

Target target_like(const HostTensor& tensor) {
    return {tensor.array.type, tensor.shape(), tensor.layout()};
}

Addressing buffer_addressing(const Tensor& buffer) {
    return {Shape(buffer.strides, buffer.strides + buffer.rank)};
}

// Of an image's texels, laid row after row.
Addressing image_addressing(const Tensor& image) {
    const auto texel_bytes = image.lanes * static_cast<std::int64_t>(about(image.type).size);
    const auto width = static_cast<std::int64_t>(image.extent().width);
    Addressing texels{Shape(image.rank), 0, image.packed_axis, image.lanes};
    for (int axis = 0; axis < image.rank; ++axis) {
        texels.strides[axis] = (image.step_y[axis] * width + image.step_x[axis]) * texel_bytes;
    }
    return texels;
}

Bytes pack(const HostTensor& tensor, const Tensor& image) {
    Bytes texels(image.extent().bytes);
    copy_elements(image.type, tensor.shape(), tensor.array.bytes,
                  buffer_addressing(tensor.description()), texels, image_addressing(image));
    return texels;
}

void unpack(const Bytes& texels, const Tensor& image, HostTensor& tensor) {
    copy_elements(image.type, tensor.shape(), texels, image_addressing(image), tensor.array.bytes,
                  buffer_addressing(tensor.description()));
}

HostBindings bindings_of(const Bytes& source, const Bytes& coordinates, Bytes& result) {
    return {source.data(), source.size(),      result.data(),
            result.size(), coordinates.data(), coordinates.size()};
}

}  // namespace

Executor::Executor(const GlobalOptions& options)
    : runtime_(open_runtime(options)),
      programs_(options.programs),
      images_(options.storage == CLRS_IMAGE2D) {}

HostTensor Executor::resize(const Resize& operation, const HostTensor& source,
                            const Target& target) {
    const Plan plan =
        runtime_.plan(programs_.applied_to(operation), on_device(source), on_device(target));
    return run(plan, source, {}, target);
}

HostTensor Executor::sample(const Sample& operation, const HostTensor& source,
                            const Array& coordinates, const Target& target) {
    const Plan plan = runtime_.plan(programs_.applied_to(operation), on_device(source),
                                    Tensor(coordinates.type, coordinates.shape), on_device(target));
    return run(plan, source, coordinates.bytes, target);
}

OperationReport Executor::report(FileReport output) const {
    const clrs_cache_info cache = runtime_.cache_info();
    return {device_name(runtime_.device()), kernels_, cache.compiled, cache.loaded,
            std::move(output)};
}

void Executor::check_fits(const Target& target) const {
    const std::uint64_t bytes = byte_count(target.type, target.shape);
    const std::uint64_t limit = largest_allocation(runtime_.device());
    if (bytes > limit) {
        fail("a tensor of shape ", shape_text(target.shape), " is too large: it takes ", bytes,
             " bytes, and the device's limit is ", limit);
    }
}

Tensor Executor::on_device(const Target& target) const {
    check_fits(target);
    return images_ ? Tensor(target.type, target.shape, CLRS_LAYOUT_MNN_IMAGE)
                   : dense_tensor(target.type, target.shape, target.layout);
}

Tensor Executor::on_device(const HostTensor& source) const {
    if (!source.frame) {
        return on_device(target_like(source));
    }
    return images_ ? FrameImages(source).description : *source.frame;
}

HostTensor Executor::run(const Plan& plan, const HostTensor& source, const Bytes& coordinates,
                         const Target& target) {
    const std::vector<Plan::Kernel> used = plan.kernels();
    const auto same = [](const Plan::Kernel& a, const Plan::Kernel& b) {
        return a.name == b.name && a.options == b.options;
    };
    if (std::search(kernels_.begin(), kernels_.end(), used.begin(), used.end(), same) ==
        kernels_.end()) {
        kernels_.insert(kernels_.end(), used.begin(), used.end());
    }
    HostTensor result(target.type, target.shape, target.layout);
    if (!images_) {
        plan.run(bindings_of(source.array.bytes, coordinates, result.array.bytes));
        return result;
    }
    const Tensor result_image = on_device(target);
    Bytes texels(result_image.extent().bytes);
    if (source.frame) {
        const auto [y, u, v] = FrameImages(source).planes;
        plan.run(bindings_of(y, coordinates, texels)
                     .with_chroma(u.data(), u.size(), v.data(), v.size()));
    } else {
        plan.run(bindings_of(pack(source, on_device(source)), coordinates, texels));
    }
    unpack(texels, result_image, result);
    return result;
}

}  // namespace clresample::cli
