#include "ops/launch/host_run.hpp"

#include "ops/launch/binding_checks.hpp"
#include "tensor/tensor.hpp"

#include <algorithm>

namespace clrs {
namespace {

// The bytes that an operand spans in the caller's memory. They fit in a size_t, as its block does.
struct Span {
    Operand operand;
    unsigned char* start;
    size_t bytes, offset, width, height;

    [[nodiscard]] uint64_t address() const { return reinterpret_cast<uintptr_t>(start) + offset; }
    [[nodiscard]] bool intersects(const Span& other) const {
        return std::less<>()(start, other.start + other.bytes) &&
               std::less<>()(other.start, start + bytes);
    }
    // An image's texels, as they lie on the host.
    [[nodiscard]] clrs_tensor as_buffer() const {
        clrs_tensor buffer = operand.tensor;
        const auto strides = linear_strides(buffer);
        std::copy(strides.begin(), strides.end(), buffer.strides);
        buffer.storage = CLRS_BUFFER;
        return buffer;
    }
};

Span find_span(const Operand& operand, const HostBlock& block) {
    const clrs_tensor& tensor = operand.tensor;
    require(block.start != nullptr, operand.name(), " is NULL");
    require(reinterpret_cast<uintptr_t>(block.start) % element_size(tensor) == 0, operand.name(),
            " is not aligned to the element size ", element_size(tensor));
    check_fits_block(tensor, operand.name(), block.offset, block.bytes);
    const clrs_extent extent = extent_of(tensor);
    // OpenCL takes no pointer to const; an input's buffer is read-only.
    auto* first = static_cast<unsigned char*>(const_cast<void*>(block.start));
    return {operand,
            first + (block.offset + origin_offset(tensor) - extent.offset),
            static_cast<size_t>(extent.bytes),
            static_cast<size_t>(extent.offset),
            static_cast<size_t>(extent.width),
            static_cast<size_t>(extent.height)};
}

void check_spans_apart(const std::vector<Span>& spans) {
    for (const Span& written : spans) {
        for (const Span& other : spans) {
            if (&other != &written && written.operand.is_written()) {
                check_disjoint(written.as_buffer(), written.operand.name(), written.address(),
                               other.as_buffer(), other.operand.name(), other.address());
            }
        }
    }
}

// OpenCL leaves two buffers over the same host bytes undefined, so only one of them gets to.
bool can_use_in_place(const Device& device, const Span& span, const std::vector<Span>& spans) {
    const auto takes_precedence = [&](const Span& other) {
        return &other != &span && other.intersects(span) && !span.operand.is_written() &&
               (other.operand.is_written() || &other < &span);
    };
    return device.capabilities().unified_memory && !is_image(span.operand.tensor) &&
           std::none_of(spans.begin(), spans.end(), takes_precedence);
}

// A span as the device has it.
struct Object {  // NOLINT(bugprone-exception-escape): CLHPP checks a release when it assigns
    enum class Way { copied, lent, imported };

    cl::Memory memory;
    Way way = Way::copied;
};

Object make_object(const Device& device, const Span& span, bool in_place, bool counted) {
    const clrs_tensor& tensor = span.operand.tensor;
    if (span.bytes > device.capabilities().max_allocation_bytes) {
        fail(CLRS_OVER_LIMIT, span.operand.name(), " takes ", span.bytes,
             " bytes; the most at once on ", device.capabilities().name, " is ",
             device.capabilities().max_allocation_bytes);
    }
    const bool written = span.operand.is_written();
    const cl_mem_flags access = written ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY;
    if (in_place) {
        const cl::Buffer imported =
            device.host_import()(device.context(), access, span.start, span.bytes);
        if (imported() != nullptr) {
            return {imported, Object::Way::imported};
        }
        return {cl::Buffer(device.context(), access | CL_MEM_USE_HOST_PTR, span.bytes, span.start),
                Object::Way::lent};
    }
    // What lies between a destination's elements comes back with them, so it must go up first.
    const bool upload =
        !written || stored_bytes(tensor) < span.bytes || (counted && is_image(tensor));
    if (is_image(tensor)) {
        const cl_image_format format = tensor.image_format;
        return {cl::Image2D(device.context(), access | (upload ? CL_MEM_COPY_HOST_PTR : 0),
                            {format.image_channel_order, format.image_channel_data_type},
                            span.width, span.height, 0, upload ? span.start : nullptr)};
    }
    cl::Buffer buffer(device.context(), access, span.bytes);
    if (upload) {
        device.queue().enqueueWriteBuffer(buffer, CL_TRUE, 0, span.bytes, span.start);
    }
    return {buffer};
}

void fetch_result(const cl::CommandQueue& queue, const Object& object, const Span& span) {
    if (is_image(span.operand.tensor)) {
        queue.enqueueReadImage(cl::Image2D(object.memory(), true), CL_TRUE, {0, 0, 0},
                               {span.width, span.height, 1}, 0, 0, span.start);
        return;
    }
    const cl::Buffer buffer(object.memory(), true);
    if (object.way == Object::Way::copied) {
        queue.enqueueReadBuffer(buffer, CL_TRUE, 0, span.bytes, span.start);
        return;
    }
    if (object.way == Object::Way::lent) {
        queue.enqueueUnmapMemObject(
            buffer, queue.enqueueMapBuffer(buffer, CL_FALSE, CL_MAP_READ, 0, span.bytes));
    }
    queue.finish();
}

}  // namespace

void run_on_host_memory(const Plan& plan, const Bound<HostBlock>& blocks) {
    const Blueprint& blueprint = plan.blueprint();
    const Device& device = plan.device();
    const Operands operands = blueprint.operands_for(blocks.count);
    if (blueprint.launches.empty() || blocks.count == 0) {
        return;
    }
    std::vector<Span> spans;
    spans.reserve(operands.size());
    BySlot<HostBlock> found = blocks;
    for (const Operand& operand : operands) {
        if (operand.shares && found[operand.slot].start == nullptr) {
            found[operand.slot] = found[*operand.shares];
        }
        spans.push_back(find_span(operand, found[operand.slot]));
    }
    check_spans_apart(spans);

    BySlot<Object> objects;
    Bindings bound{{}, blocks.count};
    for (const Span& span : spans) {
        const Slot slot = span.operand.slot;
        objects[slot] = make_object(device, span, can_use_in_place(device, span, spans),
                                    blocks.count.has_value());
        // The object starts where the span does, so the launch must not skip the tensor's offset.
        bound[slot] = {objects[slot].memory(), span.offset - origin_offset(span.operand.tensor), 0,
                       0};
    }
    const cl::Buffer scratch = plan.make_scratch();
    bound[Slot::scratch].object = scratch();

    try {
        plan.enqueue(device.queue()(), bound, 0, nullptr, nullptr);
        for (const Span& span : spans) {
            if (span.operand.is_written()) {
                fetch_result(device.queue(), objects[span.operand.slot], span);
            }
        }
    } catch (...) {
        clFinish(device.queue()());  // the caller may free its memory as soon as this returns
        throw;
    }
}

}  // namespace clrs
