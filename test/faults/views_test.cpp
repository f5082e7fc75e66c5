// Memory objects that share bytes, as the driver gets to see them.
#include "faults/driver.hpp"
#include "faults/work.hpp"
#include "support/catch.hpp"

#include <numeric>
#include <set>

using clresample::Memory;
using clresample::Tensor;
using driver::Replacement;

namespace {

const clresample::Resize nearest(CLRS_LIKE_EXACT, CLRS_MODE_NEAREST);

cl::Buffer part_of(cl::Buffer whole, size_t start, size_t bytes) {
    const cl_buffer_region region{start, bytes};
    return whole.createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &region);
}

// PoCL cannot make an image from a buffer, so its images only claim to be.
Replacement made_from(const std::map<cl_mem, cl_mem>& parents) {
    return {clGetMemObjectInfo,
            [parents](cl_mem object, cl_mem_info name, size_t room, void* value, size_t* size) {
                if (name != CL_MEM_ASSOCIATED_MEMOBJECT || parents.count(object) == 0) {
                    return clGetMemObjectInfo(object, name, room, value, size);
                }
                *static_cast<cl_mem*>(value) = parents.at(object);
                return CL_SUCCESS;
            }};
}

}  // namespace

TEST_CASE("an image overlaps the buffer that it was made from") {
    const auto device = ramp::open_device();
    const clresample::Runtime runtime = runtime_on(*device);
    const cl::CommandQueue& queue = device->queue();
    const Tensor texels(CLRS_F32, {1, 4, 2, 2}, CLRS_LAYOUT_MNN_IMAGE);
    const Tensor elements(CLRS_F32, {1, 4, 2, 2});
    const auto make_image = [&] {
        return cl::Image2D(device->context(), CL_MEM_READ_WRITE, {CL_RGBA, CL_FLOAT}, 16, 16);
    };
    const cl::Buffer arena(device->context(), CL_MEM_READ_WRITE, 16384);
    const cl::Buffer low = part_of(arena, 4096, 4096);
    const cl::Buffer high = part_of(arena, 8192, 4096);
    const cl::Image2D image = make_image();
    const cl::Image2D twin = make_image();
    const cl::Image2D neighbour = make_image();
    const Replacement views =
        made_from({{image(), low()}, {twin(), image()}, {neighbour(), high()}});
    const Replacement pitch(clGetImageInfo, [](cl_mem object, cl_image_info name, size_t room,
                                               void* value, size_t* size) {
        const cl_int code = clGetImageInfo(object, name, room, value, size);
        if (name == CL_IMAGE_ROW_PITCH) {
            *static_cast<size_t*>(value) = 256;
        }
        return code;
    });

    const auto overlap = Mentions("destination and source overlap");
    const clresample::Plan reading = runtime.plan(nearest, texels, elements);
    CHECK_THROWS_WITH(reading.enqueue(queue, {image, low}), overlap);
    CHECK_THROWS_WITH(reading.enqueue(queue, {image, {arena, 4096 - 60}}), overlap);
    CHECK_THROWS_WITH(reading.enqueue(queue, {image, {arena, 8192 - 4}}), overlap);
    CHECK_NOTHROW(reading.enqueue(queue, {image, {arena, 4096 - 64}}));
    CHECK_NOTHROW(reading.enqueue(queue, {image, high}));

    const clresample::Plan between = runtime.plan(nearest, texels, texels);
    CHECK_THROWS_WITH(between.enqueue(queue, {Memory::image(twin, 8, 8), image}), overlap);
    CHECK_NOTHROW(between.enqueue(queue, {image, neighbour}));
    queue.finish();
}

TEST_CASE("no launch writes to one of two overlapping buffers") {
    const auto device = ramp::open_device();
    const Tensor row(CLRS_F32, {1, 1, 1, 8});
    const clresample::Plan plan = runtime_on(*device).plan(nearest, row, row);
    std::vector<float> values(4096);
    std::iota(values.begin(), values.end(), 0.0F);
    const cl::Buffer whole(device->context(), CL_MEM_COPY_HOST_PTR, 4 * values.size(),
                           values.data());
    const cl::Buffer front = part_of(whole, 0, 8192);
    const cl::Buffer middle = part_of(whole, 4096, 8192);
    const cl::Buffer back = part_of(whole, 8192, 8192);

    const std::set<cl_mem> ours{whole(), front(), middle(), back()};
    std::set<cl_mem> bound;
    const Replacement watch(clSetKernelArg,
                            [&](cl_kernel kernel, cl_uint index, size_t bytes, const void* value) {
                                const auto* object = static_cast<const cl_mem*>(value);
                                if (bytes == sizeof(cl_mem) && object && ours.count(*object) != 0) {
                                    bound.insert(*object);
                                }
                                return clSetKernelArg(kernel, index, bytes, value);
                            });
    // The last two arguments are where the rows start in `values`.
    const auto bound_to_copy = [&](const Memory& from, const Memory& to, int first, int target) {
        bound.clear();
        plan.enqueue(device->queue(), {from, to});
        std::copy_n(&values[first], 8, &values[target]);
        std::vector<float> now(values.size());
        device->queue().enqueueReadBuffer(whole, CL_TRUE, 0, 16384, now.data());
        CHECK(now == values);
        return bound;
    };
    CHECK(bound_to_copy({whole, 4}, {back, 8}, 1, 2050) == std::set{whole()});
    CHECK(bound_to_copy({middle, 4}, {whole, 64}, 1025, 16) == std::set{whole()});
    CHECK(bound_to_copy({middle, 128}, {back, 256}, 1056, 2112) == std::set{whole()});
    CHECK(bound_to_copy({front, 512}, {back, 512}, 128, 2176) == std::set{front(), back()});
}

TEST_CASE("clrs_run lends no host byte twice") {
    const driver::Answer unified(CL_DEVICE_HOST_UNIFIED_MEMORY, cl_bool{CL_TRUE});
    const auto device = ramp::open_device();
    const clresample::Sample sample(CLRS_LIKE_TORCH, CLRS_MODE_NEAREST);
    const clresample::Plan plan =
        runtime_on(*device).plan(sample, Tensor(CLRS_F32, {1, 1, 2, 2}),
                                 Tensor(CLRS_F32, {1, 1, 2, 2}), Tensor(CLRS_F32, {1, 1, 1, 2}));
    std::set<const void*> lent;
    const Replacement watch(clCreateBuffer, [&](cl_context context, cl_mem_flags flags,
                                                size_t bytes, void* host, cl_int* code) {
        if ((flags & CL_MEM_USE_HOST_PTR) != 0) {
            lent.insert(host);
        }
        return clCreateBuffer(context, flags, bytes, host, code);
    });

    // The source's last row is also the grid's first point.
    const std::vector<float> inputs{3, 4, 0.5, -0.5, -0.5, 0.5};
    std::vector<float> result(2);
    plan.run({inputs.data(), 16, result.data(), 8, &inputs[2], 16});
    CHECK(result == std::vector<float>{4, 0.5});
    CHECK(lent == std::set<const void*>{inputs.data(), result.data()});
}
