#include "ops/launch/binding_checks.hpp"

#include "common/failure.hpp"
#include "tensor/image_format.hpp"
#include "tensor/overlap.hpp"
#include "tensor/tensor.hpp"

namespace clrs {
namespace {

// These run on every enqueue, so they ask the driver directly: CLHPP would retain and release.
template <class Value, class Function, class Object>
Value query(Function function, const char* function_name, Object object, cl_uint name) {
    Value value{};
    check_call(function(object, name, sizeof(Value), &value, nullptr), function_name);  // NOLINT
    return value;
}

template <class Value>
Value memory_info(cl_mem object, cl_mem_info name) {
    return query<Value>(clGetMemObjectInfo, "clGetMemObjectInfo", object, name);
}

template <class Value>
Value image_info(cl_mem image, cl_image_info name) {
    return query<Value>(clGetImageInfo, "clGetImageInfo", image, name);
}

// A tensor in the object that owns its bytes, which for a sub-buffer is the parent.
struct Placed {
    const Operand* operand = nullptr;
    cl_mem owner = nullptr;
    uint64_t offset = 0;
};

void check_object(const Device& device, const Operand& operand, cl_mem object) {
    const auto [name, read, written] = slot_uses[operand.slot];
    const bool image = is_image(operand.tensor);
    require(object != nullptr, name, ".object is NULL");
    require(memory_info<cl_context>(object, CL_MEM_CONTEXT) == device.context()(), name,
            ".object belongs to another context than the plan");
    require(memory_info<cl_mem_object_type>(object, CL_MEM_TYPE) ==
                (image ? CL_MEM_OBJECT_IMAGE2D : CL_MEM_OBJECT_BUFFER),
            name, ".object is not ", image ? "an image2d" : "a buffer", ", as the plan has it");
    const auto flags = memory_info<cl_mem_flags>(object, CL_MEM_FLAGS);
    require(!read || (flags & CL_MEM_WRITE_ONLY) == 0, name, ".object is CL_MEM_WRITE_ONLY");
    require(!written || (flags & CL_MEM_READ_ONLY) == 0, name, ".object is CL_MEM_READ_ONLY");
}

Placed place_in_image(const Operand& operand, const clrs_memory& memory) {
    const clrs_tensor& tensor = operand.tensor;
    const char* name = operand.name();
    require(memory.offset == 0, name, ".offset is ", memory.offset, "; an image takes an origin");
    const auto format = image_info<cl_image_format>(memory.object, CL_IMAGE_FORMAT);
    require(same_format(format, tensor.image_format), name, ".object has the image format 0x",
            std::hex, format.image_channel_order, ", 0x", format.image_channel_data_type,
            ", but the plan has 0x", tensor.image_format.image_channel_order, ", 0x",
            tensor.image_format.image_channel_data_type);
    const clrs_extent extent = extent_of(tensor);
    const auto width = image_info<size_t>(memory.object, CL_IMAGE_WIDTH);
    const auto height = image_info<size_t>(memory.object, CL_IMAGE_HEIGHT);
    require(memory.origin_x + extent.width <= width && memory.origin_y + extent.height <= height,
            name, " overruns its image of ", width, "x", height, " texels: it takes ", extent.width,
            "x", extent.height, " from (", memory.origin_x, ", ", memory.origin_y, ")");
    return {&operand, memory.object, 0};
}

Placed place_in_buffer(const Operand& operand, const clrs_memory& memory) {
    const clrs_tensor& tensor = operand.tensor;
    const char* name = operand.name();
    require(memory.origin_x == 0 && memory.origin_y == 0, name, ".origin is (", memory.origin_x,
            ", ", memory.origin_y, "); a buffer takes an offset");
    check_fits_block(tensor, name, memory.offset, memory_info<size_t>(memory.object, CL_MEM_SIZE));
    auto* parent = memory_info<cl_mem>(memory.object, CL_MEM_ASSOCIATED_MEMOBJECT);
    if (parent == nullptr) {
        return {&operand, memory.object, memory.offset};
    }
    return {&operand, parent, memory.offset + memory_info<size_t>(memory.object, CL_MEM_OFFSET)};
}

clrs_tensor scratch_tensor(uint64_t bytes) {
    clrs_tensor tensor{};
    tensor.type = CLRS_U8;
    tensor.rank = 1;
    tensor.packed_axis = -1;
    tensor.lanes = tensor.strides[0] = 1;
    tensor.shape[0] = static_cast<int64_t>(bytes);
    return tensor;
}

Placed place(const Device& device, const Operand& operand, const clrs_memory& memory) {
    check_object(device, operand, memory.object);
    return is_image(operand.tensor) ? place_in_image(operand, memory)
                                    : place_in_buffer(operand, memory);
}

void check_apart(const Placed& written, const Placed& other) {
    const Operand& a = *written.operand;
    const Operand& b = *other.operand;
    if (written.owner == other.owner) {
        require(!is_image(a.tensor), a.name(), " and ", b.name(),
                " are the same image, which cannot be both read and written");
        check_disjoint(a.tensor, a.name(), written.offset, b.tensor, b.name(), other.offset);
    }
}

}  // namespace

void check_queue(const Device& device, cl_command_queue queue) {
    require(queue != nullptr, "queue is NULL");
    const char* function = "clGetCommandQueueInfo";
    require(query<cl_context>(clGetCommandQueueInfo, function, queue, CL_QUEUE_CONTEXT) ==
                device.context()(),
            "queue belongs to another context than the plan");
    require(query<cl_device_id>(clGetCommandQueueInfo, function, queue, CL_QUEUE_DEVICE) ==
                device.handle()(),
            "queue belongs to another device than the plan");
}

void check_fits_block(const clrs_tensor& tensor, const char* name, uint64_t offset, uint64_t size) {
    require(offset % element_size(tensor) == 0, name, "'s offset is ", offset,
            ", not a multiple of the element size ", element_size(tensor));
    const clrs_extent extent = extent_of(tensor);
    require(offset >= extent.offset, name,
            " overruns the start of its memory: its negative strides", " reach back ",
            extent.offset, " bytes from offset ", offset);
    const uint64_t start = offset - extent.offset;
    require(start <= size && extent.bytes <= size - start, name, " overruns its memory of ", size,
            " bytes: it takes ", extent.bytes, " from byte ", start);
}

void check_disjoint(const clrs_tensor& written, const char* written_name, uint64_t written_address,
                    const clrs_tensor& other, const char* other_name, uint64_t other_address) {
    require(are_disjoint(written, written_address, other, other_address), written_name, " and ",
            other_name, " overlap in memory");
}

void check_bindings(const Device& device, const Operands& operands, uint64_t scratch_bytes,
                    const Bindings& bindings) {
    BySlot<Placed> placed;
    for (const Operand& operand : operands) {
        placed[operand.slot] = place(device, operand, bindings[operand.slot]);
    }
    const Operand scratch{Slot::scratch, scratch_tensor(scratch_bytes)};
    if (scratch_bytes > 0) {
        const clrs_memory& memory = bindings[Slot::scratch];
        require(memory.object != nullptr, "scratch.object is NULL, and the plan needs ",
                scratch_bytes, " bytes of scratch");
        require(memory.offset % 4 == 0, "scratch.offset is ", memory.offset,
                ", not a multiple of 4");
        placed[Slot::scratch] = place(device, scratch, memory);
    }
    for (const Placed& written : placed.values) {
        for (const Placed& other : placed.values) {
            if (&other != &written && written.operand != nullptr && other.operand != nullptr &&
                written.operand->is_written()) {
                check_apart(written, other);
            }
        }
    }
}

}  // namespace clrs
