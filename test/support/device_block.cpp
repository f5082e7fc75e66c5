#include "support/device_block.hpp"

namespace support {

DeviceBlock::DeviceBlock(const Block& block, cl_mem_flags access) : block_(block) {
    const cl_mem_flags flags = access | CL_MEM_COPY_HOST_PTR;
    if (block.is_image()) {
        const cl_image_format& format = block.tensor().image_format;
        image_ = cl::Image2D(context(), flags,
                             {format.image_channel_order, format.image_channel_data_type},
                             block.width(), block.height(), 0, block_.bytes.data());
    } else {
        buffer_ = cl::Buffer(context(), flags, block.bytes.size(), block_.bytes.data());
    }
}

clresample::Memory DeviceBlock::memory() const {
    const clrs_memory& origin = block_.origin();
    return block_.is_image() ? clresample::Memory::image(image_, origin.origin_x, origin.origin_y)
                             : clresample::Memory(buffer_, origin.offset);
}

Block DeviceBlock::read(const cl::CommandQueue& on) const {
    Block result = block_;
    if (result.is_image()) {
        on.enqueueReadImage(image_, CL_TRUE, {0, 0, 0}, {result.width(), result.height(), 1}, 0, 0,
                            result.bytes.data());
    } else {
        on.enqueueReadBuffer(buffer_, CL_TRUE, 0, result.bytes.size(), result.bytes.data());
    }
    return result;
}

Block scratch_for(const clresample::Plan& plan) {
    const auto words = int64_t(plan.scratch_bytes() + 3) / 4;
    return {Operand({CLRS_F32, CLRS_LAYOUT_NCHW, shifted}, {words}), input_poison};
}

}  // namespace support
