#include "bench/workbench.hpp"

#include "bench/embedded.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace clresample::bench {

Workbench::Workbench(const Runtime& runtime)
    : context_(runtime.context(), true),
      device_(runtime.device(), true),
      queue_(context_, device_) {}

cl::Kernel Workbench::kernel(const char* name) {
    if (program_() == nullptr) {
        const cl::Program program(context_, embedded::copy_kernels);
        program.build({device_});
        program_ = program;
    }
    return {program_, name};
}

cl::Buffer Workbench::buffer(std::uint64_t bytes) const {
    const cl_ulong largest = device_.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
    if (bytes > largest) {
        throw std::runtime_error("a tensor of " + std::to_string(bytes) +
                                 " bytes is past the device's limit of " + std::to_string(largest));
    }
    return {context_, CL_MEM_READ_WRITE, static_cast<std::size_t>(bytes)};
}

double Workbench::milliseconds_per(const Action& launch, double seconds) const {
    queue_.finish();
    return median_milliseconds(
        launch, [&] { queue_.finish(); }, seconds);
}

DeviceTensor::DeviceTensor(Workbench& workbench, const Tensor& tensor, std::size_t skipped)
    : workbench_(workbench),
      tensor_(tensor),
      extent_(tensor.extent()),
      offset_(skipped * clrs_type_size(tensor.type)),
      buffer_(workbench.buffer(offset_ + extent_.bytes)) {
    if (is_image()) {
        const cl::ImageFormat format(tensor.image_format.image_channel_order,
                                     tensor.image_format.image_channel_data_type);
        image_ = cl::Image2D(workbench.context(), CL_MEM_READ_WRITE, format, extent_.width,
                             extent_.height);
    }
}

const cl::Memory& DeviceTensor::object() const {
    return is_image() ? static_cast<const cl::Memory&>(image_) : buffer_;
}

cl::array<std::size_t, 3> DeviceTensor::region() const {
    return {static_cast<std::size_t>(extent_.width), static_cast<std::size_t>(extent_.height), 1};
}

void DeviceTensor::repeat(const void* block, std::size_t block_bytes) {
    const cl::CommandQueue& queue = workbench_.queue();
    const auto bytes = static_cast<std::size_t>(extent_.bytes);
    std::size_t filled = std::min(block_bytes, bytes);
    queue.enqueueWriteBuffer(buffer_, CL_TRUE, offset_, filled, block);
    for (; filled < bytes; filled *= 2) {
        queue.enqueueCopyBuffer(buffer_, buffer_, offset_, offset_ + filled,
                                std::min(filled, bytes - filled));
    }
    if (is_image()) {
        queue.enqueueCopyBufferToImage(buffer_, image_, 0, {}, region());
    }
    queue.finish();
}

std::vector<double> DeviceTensor::read(const std::vector<Index>& indices) const {
    const cl::CommandQueue& queue = workbench_.queue();
    if (is_image()) {
        queue.enqueueCopyImageToBuffer(image_, buffer_, {}, region(), 0);
    }
    const std::size_t size = clrs_type_size(tensor_.type);
    const Addressing addressing(tensor_);
    std::vector<cl_ulong> offsets(indices.size());
    std::transform(indices.begin(), indices.end(), offsets.begin(),
                   [&](const Index& index) { return offset_ + addressing.position(index) * size; });
    Bytes elements(indices.size() * size);

    const cl::Buffer device_offsets(queue, offsets.begin(), offsets.end(), true);
    const cl::Buffer gathered = workbench_.buffer(elements.size());
    cl::Kernel gather = workbench_.kernel("gather");
    gather.setArg(0, buffer_);
    gather.setArg(1, device_offsets);
    gather.setArg(2, static_cast<cl_uint>(size));
    gather.setArg(3, gathered);
    queue.enqueueNDRangeKernel(gather, cl::NullRange, indices.size());
    queue.enqueueReadBuffer(gathered, CL_TRUE, 0, elements.size(), elements.data());
    return decode(tensor_.type, elements);
}

}  // namespace clresample::bench
