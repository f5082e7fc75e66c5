#include "ops/host_run.hpp"

#include "ops/binding_checks.hpp"
#include "tensor/tensor.hpp"

namespace clrs {
namespace {

// The bytes that a tensor spans in the caller's memory.
struct Span {
    clrs_tensor tensor;
    clrs_extent extent;
    unsigned char* start;

    [[nodiscard]] uint64_t address() const {
        return reinterpret_cast<uintptr_t>(start) + extent.offset;
    }
    [[nodiscard]] bool intersects(const Span& other) const {
        return std::less<>()(start, other.start + other.extent.bytes) &&
               std::less<>()(other.start, start + extent.bytes);
    }
    // An image's texels, as they lie on the host.
    [[nodiscard]] clrs_tensor as_buffer() const {
        clrs_tensor buffer = tensor;
        const auto strides = linear_strides(tensor);
        std::copy(strides.begin(), strides.end(), buffer.strides);
        buffer.storage = CLRS_BUFFER;
        return buffer;
    }
};

using Spans = std::array<std::optional<Span>, 3>;

Span find_span(const clrs_tensor& tensor, const char* name, const void* block, size_t bytes,
               size_t offset) {
    require(block != nullptr, name, " is NULL");
    require(reinterpret_cast<uintptr_t>(block) % element_size(tensor) == 0, name,
            " is not aligned to the element size ", element_size(tensor));
    check_fits_block(tensor, name, offset, bytes);
    const clrs_extent extent = extent_of(tensor);
    // OpenCL takes no pointer to const; a source's buffer is read-only.
    auto* first = static_cast<unsigned char*>(const_cast<void*>(block));
    return {tensor, extent, first + (offset - extent.offset)};
}

Spans find_spans(const Blueprint& blueprint, const clrs_host_bindings& host) {
    const std::array<std::tuple<const void*, size_t, size_t>, 3> blocks{{
        {host.source, host.source_bytes, host.source_offset},
        {host.destination, host.destination_bytes, host.destination_offset},
        {host.coordinates, host.coordinates_bytes, host.coordinates_offset},
    }};
    Spans spans;
    for (size_t slot = 0; slot < spans.size(); ++slot) {
        if (const std::optional<clrs_tensor>& tensor = blueprint.tensors[slot]) {
            const auto& [block, bytes, offset] = blocks[slot];
            spans[slot] = find_span(*tensor, binding_names[slot], block, bytes, offset);
        }
    }
    return spans;
}

cl::Memory make_object(const Device& device, const Span& span, const char* name, bool written,
                       bool in_place) {
    if (span.extent.bytes > device.capabilities().max_allocation_bytes) {
        fail(CLRS_OVER_LIMIT, name, " takes ", span.extent.bytes, " bytes; the most at once on ",
             device.capabilities().name, " is ", device.capabilities().max_allocation_bytes);
    }
    const cl_mem_flags access = written ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY;
    if (in_place) {
        return cl::Buffer(device.context(), access | CL_MEM_USE_HOST_PTR, span.extent.bytes,
                          span.start);
    }
    // What lies between a destination's elements comes back with them, so it must go up first.
    const bool upload = !written || stored_bytes(span.tensor) < span.extent.bytes;
    if (is_image(span.tensor)) {
        const cl_image_format format = span.tensor.image_format;
        return cl::Image2D(device.context(), access | (upload ? CL_MEM_COPY_HOST_PTR : 0),
                           {format.image_channel_order, format.image_channel_data_type},
                           span.extent.width, span.extent.height, 0, upload ? span.start : nullptr);
    }
    cl::Buffer buffer(device.context(), access, span.extent.bytes);
    if (upload) {
        device.queue().enqueueWriteBuffer(buffer, CL_TRUE, 0, span.extent.bytes, span.start);
    }
    return buffer;
}

void fetch_result(const cl::CommandQueue& queue, const cl::Memory& object, const Span& span,
                  bool in_place) {
    if (is_image(span.tensor)) {
        queue.enqueueReadImage(
            cl::Image2D(object(), true), CL_TRUE, {0, 0, 0},
            {static_cast<size_t>(span.extent.width), static_cast<size_t>(span.extent.height), 1}, 0,
            0, span.start);
        return;
    }
    const cl::Buffer buffer(object(), true);
    if (in_place) {
        queue.enqueueUnmapMemObject(
            buffer, queue.enqueueMapBuffer(buffer, CL_FALSE, CL_MAP_READ, 0, span.extent.bytes));
        queue.finish();
    } else {
        queue.enqueueReadBuffer(buffer, CL_TRUE, 0, span.extent.bytes, span.start);
    }
}

}  // namespace

void run_on_host_memory(const Plan& plan, const clrs_host_bindings& bindings) {
    const Blueprint& blueprint = plan.blueprint();
    const Device& device = plan.device();
    if (blueprint.launches.empty()) {
        return;
    }
    const Spans spans = find_spans(blueprint, bindings);
    const Span& destination = spans[destination_slot].value();

    std::array<cl::Memory, 4> objects;
    std::array<bool, 3> in_place{};
    Bindings bound{};
    for (size_t slot = 0; slot < spans.size(); ++slot) {
        const std::optional<Span>& span = spans[slot];
        if (!span) {
            continue;
        }
        const bool written = slot == destination_slot;
        if (!written) {
            check_disjoint(destination.as_buffer(), "destination", destination.address(),
                           span->as_buffer(), binding_names[slot], span->address());
        }
        // OpenCL leaves two buffers over the same host bytes undefined.
        in_place[slot] = device.capabilities().unified_memory && !is_image(span->tensor) &&
                         (written || !span->intersects(destination));
        objects[slot] = make_object(device, *span, binding_names[slot], written, in_place[slot]);
        bound[slot] = {objects[slot](), span->extent.offset, 0, 0};
    }
    if (blueprint.scratch_bytes > 0) {
        objects.back() = cl::Buffer(device.context(), CL_MEM_READ_WRITE, blueprint.scratch_bytes);
        bound.back().object = objects.back()();
    }

    try {
        plan.enqueue(device.queue()(), bound, 0, nullptr, nullptr);
        fetch_result(device.queue(), objects[destination_slot], destination,
                     in_place[destination_slot]);
    } catch (...) {
        clFinish(device.queue()());  // the caller may free its memory as soon as this returns
        throw;
    }
}

}  // namespace clrs
