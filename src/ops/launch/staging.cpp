#include "ops/launch/staging.hpp"

#include "ops/launch/addressing.hpp"
#include "ops/launch/binding_checks.hpp"
#include "tensor/frame.hpp"
#include "tensor/tensor.hpp"

#include <algorithm>
#include <utility>

namespace clrs {
namespace {

// On PoCL, a kernel makes one texel in about the time that the driver copies this many.
constexpr uint64_t most_copied_for_each_made = 32;

constexpr int64_t cache_line = 64;

// Copying fewer takes less time than the two commands of a mapping.
constexpr size_t fewest_mapped_bytes = 128 << 10;

const clrs_tensor& operand_in(const Blueprint& blueprint, Slot slot) {
    return std::find_if(blueprint.operands.begin(), blueprint.operands.end(),
                        [&](const Operand& operand) { return operand.slot == slot; })
        ->tensor;
}

}  // namespace

void stage_image(const Target& target, Slot slot, bool reads_all, clrs_tensor& view,
                 Blueprint& blueprint) {
    if (!target.cpu_kernels || target.tier == CLRS_TIER_PLAIN || !is_image(view) || is_yuv(view)) {
        return;
    }
    const clrs_extent extent = extent_of(operand_in(blueprint, slot));
    const uint64_t made = stored_bytes(operand_in(blueprint, Slot::destination));
    const uint64_t start = round_up(blueprint.staging_bytes, cache_line);
    // A copy of the whole rectangle would overwrite the texels between a destination's.
    const bool suits = slot == Slot::destination
                           ? extent.bytes == made
                           : reads_all || extent.bytes / most_copied_for_each_made <= made;
    if (!suits || start + extent.bytes > target.device.max_allocation_bytes) {
        return;
    }
    blueprint.staged_images.push_back(
        {slot, static_cast<size_t>(start), static_cast<size_t>(extent.width),
         static_cast<size_t>(extent.height), static_cast<size_t>(extent.bytes)});
    blueprint.staging_bytes = start + extent.bytes;

    const auto bytes_to = [&](int64_t x, int64_t y) {
        return (y * static_cast<int64_t>(extent.width) + x) * view.lanes * element_size(view);
    };
    for (int axis = 0; axis < CLRS_MAX_RANK; ++axis) {
        view.strides[axis] =
            bytes_to(std::exchange(view.step_x[axis], 0), std::exchange(view.step_y[axis], 0));
    }
    const Step origin = to_step(view.planes[0].offset);
    view.planes[0].offset = bytes_to(origin.x, origin.y);
    view.storage = CLRS_BUFFER;
    view.pixel_format = CLRS_PIXELS_NONE;
}

Staging::Staging(const Device& device, const Blueprint& blueprint)
    : device_(device),
      images_(blueprint.staged_images),
      bytes_(static_cast<size_t>(blueprint.staging_bytes)),
      buffer_(make_buffer()) {}

cl::Buffer Staging::make_buffer() const {
    return {device_.context(), CL_MEM_READ_WRITE, bytes_};
}

bool Staging::is_free_for(cl_command_queue queue) const {
    if (last_use_() == nullptr) {
        return true;
    }
    cl_command_queue_properties properties = 0;
    check_call(
        clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, nullptr),
        "clGetCommandQueueInfo");
    return (queue == last_queue_ && (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0) ||
           last_use_.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() <= CL_COMPLETE;
}

Staging::Use::Use(Staging& staging, Chain& chain, const Bindings& bindings)
    : device_(staging.device_),
      images_(staging.images_),
      chain_(chain),
      bindings_(bindings),
      lock_(staging.mutex_) {
    if (staging.is_free_for(chain.queue)) {
        buffer_ = staging.buffer_();
        staging.last_queue_ = chain.queue;
        chain.last = &staging.last_use_;
    } else {
        own_buffer_ = staging.make_buffer();  // OpenCL keeps it until the commands are done
        buffer_ = own_buffer_();
    }
}

void Staging::Use::copy(const StagedImage& image, bool inwards) {
    const clrs_memory& memory = bindings_[image.slot];
    const std::array<size_t, 3> origin{memory.origin_x, memory.origin_y, 0};
    const std::array<size_t, 3> region{image.width, image.height, 1};
    cl::Event done;
    if (inwards) {
        check_call(clEnqueueCopyImageToBuffer(chain_.queue, memory.object, buffer_, origin.data(),
                                              region.data(), image.offset, chain_.wait_count,
                                              chain_.wait_list, &done()),
                   "clEnqueueCopyImageToBuffer");
    } else {
        check_call(clEnqueueCopyBufferToImage(chain_.queue, buffer_, memory.object, image.offset,
                                              origin.data(), region.data(), chain_.wait_count,
                                              chain_.wait_list, &done()),
                   "clEnqueueCopyBufferToImage");
    }
    chain_.continue_from(std::move(done));
}

cl_mem Staging::Use::map(const StagedImage& image, Mapping& mapping) {
    if (!device_.capabilities().works_in_host_memory || image.bytes < fewest_mapped_bytes) {
        return nullptr;
    }
    const clrs_memory& memory = bindings_[image.slot];
    const cl::Image2D object(memory.object, true);
    const bool is_written = image.slot == Slot::destination;
    const cl_mem_flags forbidding =
        CL_MEM_HOST_NO_ACCESS | (is_written ? CL_MEM_HOST_READ_ONLY : CL_MEM_HOST_WRITE_ONLY);
    // The launches were laid out for rows with no gaps.
    if ((object.getInfo<CL_MEM_FLAGS>() & forbidding) != 0 ||
        object.getImageInfo<CL_IMAGE_ROW_PITCH>() * image.height != image.bytes) {
        return nullptr;
    }
    const std::array<size_t, 3> origin{memory.origin_x, memory.origin_y, 0};
    const std::array<size_t, 3> region{image.width, image.height, 1};
    size_t pitch = 0;
    cl_int code = CL_SUCCESS;
    cl::Event done;
    mapping.texels =
        clEnqueueMapImage(chain_.queue, memory.object, CL_FALSE,
                          is_written ? CL_MAP_WRITE : CL_MAP_READ, origin.data(), region.data(),
                          &pitch, nullptr, chain_.wait_count, chain_.wait_list, &done(), &code);
    check_call(code, "clEnqueueMapImage");
    chain_.continue_from(std::move(done));
    mapping.buffer() = clCreateBuffer(device_.context()(), CL_MEM_USE_HOST_PTR, image.bytes,
                                      mapping.texels, &code);
    check_call(code, "clCreateBuffer");
    return mapping.buffer();
}

cl_int Staging::Use::unmap(const StagedImage& image, Mapping& mapping) {
    cl::Event done;
    const cl_int code = clEnqueueUnmapMemObject(chain_.queue, bindings_[image.slot].object,
                                                std::exchange(mapping.texels, nullptr),
                                                chain_.wait_count, chain_.wait_list, &done());
    if (code == CL_SUCCESS) {
        chain_.continue_from(std::move(done));
    }
    return code;
}

// A run that fails leaves none of the caller's images mapped.
Staging::Use::~Use() {
    for (size_t i = 0; i < images_.size(); ++i) {
        if (mappings_[i].texels != nullptr) {
            unmap(images_[i], mappings_[i]);
        }
    }
}

Bindings Staging::Use::copy_in() {
    Bindings staged = bindings_;
    for (size_t i = 0; i < images_.size(); ++i) {
        const StagedImage& image = images_[i];
        if (cl_mem mapped = map(image, mappings_.at(i))) {
            staged[image.slot] = {mapped, 0, 0, 0};
            continue;
        }
        // The batch items past a count must come back as they were.
        if (image.slot != Slot::destination || bindings_.count) {
            copy(image, true);
        }
        staged[image.slot] = {buffer_, image.offset, 0, 0};
    }
    return staged;
}

void Staging::Use::copy_out() {
    for (size_t i = 0; i < images_.size(); ++i) {
        if (mappings_[i].texels != nullptr) {
            check_call(unmap(images_[i], mappings_[i]), "clEnqueueUnmapMemObject");
        } else if (images_[i].slot == Slot::destination) {
            copy(images_[i], false);
        }
    }
}

}  // namespace clrs
