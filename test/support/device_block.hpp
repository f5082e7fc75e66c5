#pragma once

#include "support/block.hpp"
#include "support/opencl.hpp"

namespace support {

// A block's bytes in a buffer or image of the shared context.
class DeviceBlock {
public:
    explicit DeviceBlock(const Block& block, cl_mem_flags access = CL_MEM_READ_WRITE);

    [[nodiscard]] clresample::Memory memory() const;
    // What it holds once the work in `on` so far is done, if `on` is in order.
    [[nodiscard]] Block read(const cl::CommandQueue& on = queue()) const;
    [[nodiscard]] bool unchanged() const { return read().bytes == block_.bytes; }

private:
    Block block_;
    cl::Buffer buffer_;
    cl::Image2D image_;
};

// Guarded room for a plan's scratch.
Block scratch_for(const clresample::Plan& plan);

}  // namespace support
