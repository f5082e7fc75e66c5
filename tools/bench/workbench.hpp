// The benchmark's own use of OpenCL: a queue, memory to fill and probe, and its kernels.
#pragma once

#include "bench/elements.hpp"
#include "bench/timing.hpp"

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#include <cstdint>
#include <vector>

namespace clresample::bench {

class Workbench {
public:
    explicit Workbench(const Runtime& runtime);

    [[nodiscard]] const cl::Context& context() const { return context_; }
    [[nodiscard]] const cl::Device& device() const { return device_; }
    [[nodiscard]] const cl::CommandQueue& queue() const { return queue_; }

    // A kernel of copy.cl, which is compiled at the first call.
    cl::Kernel kernel(const char* name);

    [[nodiscard]] cl::Buffer buffer(std::uint64_t bytes) const;
    [[nodiscard]] double milliseconds_per(const Action& launch, double seconds) const;

private:
    cl::Context context_;
    cl::Device device_;
    cl::CommandQueue queue_;
    cl::Program program_;
};

// A tensor in a buffer or an image of its own.
class DeviceTensor {
public:
    // `skipped` elements of a buffer lie before the tensor.
    DeviceTensor(Workbench& workbench, const Tensor& tensor, std::size_t skipped = 0);

    [[nodiscard]] const cl::Memory& object() const;
    [[nodiscard]] Memory memory() const { return {object(), offset_}; }

    // Repeats a block from the first element to the last.
    template <class Value>
    void fill(const std::vector<Value>& block) {
        repeat(block.data(), block.size() * sizeof(Value));
    }

    [[nodiscard]] std::vector<double> read(const std::vector<Index>& indices) const;

private:
    void repeat(const void* block, std::size_t block_bytes);
    [[nodiscard]] bool is_image() const { return tensor_.storage == CLRS_IMAGE2D; }
    [[nodiscard]] cl::array<std::size_t, 3> region() const;

    Workbench& workbench_;
    Tensor tensor_;
    clrs_extent extent_;
    std::size_t offset_;
    cl::Buffer buffer_;  // for an image, what its texels pass through
    cl::Image2D image_;
};

}  // namespace clresample::bench
