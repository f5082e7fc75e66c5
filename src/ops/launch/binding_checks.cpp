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

// A tensor in the object that owns its bytes. A sub-buffer, or an image that was made from another
// object, is a view of its owner.
struct Placed {
    const Operand* operand = nullptr;
    clrs_memory memory{};
    cl_mem owner = nullptr;
    uint64_t view_start = 0;  // of `memory.object` in the owner

    [[nodiscard]] bool in_image() const { return is_image(operand->tensor); }
    [[nodiscard]] uint64_t bound_at() const { return view_start + memory.offset; }
    [[nodiscard]] uint64_t address() const { return bound_at() + origin_offset(operand->tensor); }
    [[nodiscard]] uint64_t view_bytes() const {
        if (!in_image()) {
            return memory_info<size_t>(memory.object, CL_MEM_SIZE);
        }
        // A driver that tiles its images may give a pitch of 0.
        const uint64_t pitch = image_info<size_t>(memory.object, CL_IMAGE_ROW_PITCH);
        return std::max<uint64_t>(pitch, 1) * image_info<size_t>(memory.object, CL_IMAGE_HEIGHT);
    }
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

void check_fits_image(const Operand& operand, const clrs_memory& memory) {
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
}

void check_fits_buffer(const Operand& operand, const clrs_memory& memory) {
    const clrs_tensor& tensor = operand.tensor;
    const char* name = operand.name();
    require(memory.origin_x == 0 && memory.origin_y == 0, name, ".origin is (", memory.origin_x,
            ", ", memory.origin_y, "); a buffer takes an offset");
    check_fits_block(tensor, name, memory.offset, memory_info<size_t>(memory.object, CL_MEM_SIZE));
}

clrs_tensor run_of_bytes(uint64_t bytes) {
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
    (is_image(operand.tensor) ? check_fits_image : check_fits_buffer)(operand, memory);
    Placed placed{&operand, memory, memory.object};
    while (auto* parent = memory_info<cl_mem>(placed.owner, CL_MEM_ASSOCIATED_MEMOBJECT)) {
        placed.view_start += memory_info<size_t>(placed.owner, CL_MEM_OFFSET);
        placed.owner = parent;
    }
    return placed;
}

// Images are read through a cache that writes do not reach, so all of an image counts.
clrs_tensor footprint(const Placed& placed) {
    return placed.in_image() ? run_of_bytes(placed.view_bytes()) : placed.operand->tensor;
}

void check_apart(const Placed& written, const Placed& other) {
    const char* a = written.operand->name();
    const char* b = other.operand->name();
    require(!written.in_image() || written.memory.object != other.memory.object, a, " and ", b,
            " are the same image, which cannot be both read and written");
    check_disjoint(footprint(written), a, written.address(), footprint(other), b, other.address());
}

bool are_overlapping_views(const Placed& a, const Placed& b) {
    return a.memory.object != b.memory.object && a.view_start < b.view_start + b.view_bytes() &&
           b.view_start < a.view_start + a.view_bytes();
}

void bind_through(cl_mem owner, const BySlot<Placed>& placed, Bindings& bindings) {
    for (const Placed& view : placed.values) {
        if (view.owner == owner && !view.in_image()) {
            bindings[view.operand->slot] = {owner, view.bound_at(), 0, 0};
        }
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
    offset += origin_offset(tensor);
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

Bindings check_bindings(const Device& device, const Operands& operands, uint64_t scratch_bytes,
                        Bindings bindings) {
    BySlot<Placed> placed;
    for (const Operand& operand : operands) {
        if (operand.shares && bindings[operand.slot].object == nullptr) {
            bindings[operand.slot] = bindings[*operand.shares];
        }
        placed[operand.slot] = place(device, operand, bindings[operand.slot]);
    }
    const Operand scratch{Slot::scratch, run_of_bytes(scratch_bytes)};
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
            if (&other == &written || written.operand == nullptr || other.owner != written.owner ||
                !written.operand->is_written()) {
                continue;
            }
            check_apart(written, other);
            if (are_overlapping_views(written, other)) {
                bind_through(written.owner, placed, bindings);
            }
        }
    }
    return bindings;
}

}  // namespace clrs
