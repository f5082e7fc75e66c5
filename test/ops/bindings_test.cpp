// What clrs_enqueue checks of its memory: that each tensor fits, and that nothing overlaps.
#include "ops/jobs.hpp"
#include "support/launch.hpp"
#include "support/refusal.hpp"

namespace bindings_test {

using namespace cases;
using clresample::Bindings;
using clresample::Memory;

namespace {

void expect_refused(const Job& job, const Bindings& bindings, const Refusal& refusal) {
    cl_event event = nullptr;
    expect_refusal(refusal, [&](clrs_error* error) {
        return clrs_enqueue(job.plan.get(), queue()(), &bindings, 0, nullptr, &event, error);
    });
    CHECK(event == nullptr);
}

template <class Change>
void expect_refused_after(const Job& job, const Change& change, const Refusal& refusal) {
    const Launch launch(job);
    Bindings bindings = launch.bindings();
    change(bindings);
    expect_refused(job, bindings, refusal);
    CHECK(launch.wrote_nothing());
}

cl::Buffer buffer_of(size_t bytes, cl_mem_flags access = CL_MEM_READ_WRITE) {
    return {context(), access, bytes};
}

uint64_t bytes_of(const Block& block) {
    return clresample::Tensor(block.tensor()).extent().bytes;
}

}  // namespace

TEST_CASE("a tensor must fit its buffer", "[bindings][any-class]") {
    const Job job = grid_job();
    using Part = std::tuple<clrs_memory clrs_bindings::*, const char*, uint64_t>;
    for (const Part& part :
         {Part{&Bindings::source, "source", bytes_of(*job.source)},
          Part{&Bindings::destination, "destination", bytes_of(job.destination)},
          Part{&Bindings::coordinates, "coordinates", bytes_of(*job.coordinates)}}) {
        const auto bind = [&](const Memory& memory) {
            return [&part, memory](Bindings& bindings) { bindings.*std::get<0>(part) = memory; };
        };
        const auto& [member, name, bytes] = part;
        const cl::Buffer exact = buffer_of(bytes);
        const cl::Buffer one_short = buffer_of(bytes - 1);
        const cl::Buffer roomy = buffer_of(bytes + 8);
        expect_refused_after(job, bind(one_short), invalid(name, std::to_string(bytes - 1)));
        expect_refused_after(job, bind({exact, 4}), invalid(name, std::to_string(bytes)));
        expect_refused_after(job, bind({exact, UINT64_MAX - 3}), invalid(name));
        expect_refused_after(job, bind({roomy, 2}), invalid(name, "offset", "2"));
        expect_refused_after(job, bind({}), invalid(name, "NULL"));
    }
}

TEST_CASE("a negative stride may not reach before its buffer", "[bindings][any-class]") {
    const Job job = linear_job(viewed(f32, flipped));
    const uint64_t least = clresample::Tensor(job.destination.tensor()).extent().offset;
    expect_refused_after(
        job, [&](Bindings& bindings) { bindings.destination.offset = least - 4; },
        invalid("destination"));
}

TEST_CASE("an image must fit and have its tensor's format", "[bindings][image][any-class]") {
    const Job job = linear_job(f16_image);
    const cl::Image2D floats(context(), CL_MEM_READ_WRITE, {CL_RGBA, CL_FLOAT}, 64, 64);
    const cl::Buffer buffer = buffer_of(1 << 16);
    expect_refused_after(
        job, [](Bindings& b) { b.destination.origin_x += 3; }, invalid("destination"));
    expect_refused_after(
        job, [](Bindings& b) { b.source.origin_y = UINT32_MAX; }, invalid("source"));
    expect_refused_after(
        job, [&](Bindings& b) { b.source = Memory(floats); }, invalid("source", "format"));
    expect_refused_after(
        job, [&](Bindings& b) { b.source = Memory(buffer); }, invalid("source", "image"));
    expect_refused_after(
        linear_job(), [&](Bindings& b) { b.source = Memory(floats); }, invalid("source", "buffer"));
}

TEST_CASE("scratch must be there, large enough and apart", "[bindings][any-class]") {
    const Job job = scratch_job();
    const cl::Buffer one_short = buffer_of(job.plan.scratch_bytes() - 1);
    const cl::Buffer roomy = buffer_of(1 << 16);
    expect_refused_after(
        job, [](Bindings& b) { b.scratch = {}; }, invalid("scratch"));
    expect_refused_after(
        job, [&](Bindings& b) { b.scratch = Memory(one_short); }, invalid("scratch"));
    expect_refused_after(
        job, [&](Bindings& b) { b.scratch = Memory(roomy, 2); }, invalid("scratch"));
    expect_refused_after(
        job, [&](Bindings& b) { b.scratch = b.source = Memory(roomy); },
        invalid("scratch", "overlap"));
    expect_refused_after(
        job, [&](Bindings& b) { b.scratch = b.destination = Memory(roomy); },
        invalid("scratch", "overlap"));
}

TEST_CASE("one image cannot be both read and written", "[bindings][image][any-class]") {
    const cl::Image2D image(context(), CL_MEM_READ_WRITE, {CL_RGBA, CL_HALF_FLOAT}, 128, 128);
    expect_refused(linear_job(f16_image),
                   {Memory::image(image, 0, 0), Memory::image(image, 64, 64)}, invalid("image"));
}

TEST_CASE("what is written may not overlap what is read", "[bindings][any-class]") {
    const Job job = grid_job();
    const cl::Buffer buffer = buffer_of(1 << 16);
    const uint64_t source = bytes_of(*job.source);
    const uint64_t destination = bytes_of(job.destination);
    const Memory apart(buffer, 1 << 15);
    const Refusal overlap = invalid("overlap");
    expect_refused(job, {buffer, buffer, apart}, overlap);
    expect_refused(job, {buffer, {buffer, source - 4}, apart}, overlap);
    expect_refused(job, {{buffer, destination - 4}, buffer, apart}, overlap);
    expect_refused(job, {apart, buffer, {buffer, destination - 4}}, overlap);

    const cl_buffer_region region{1024, 8192};
    const cl::Buffer part =
        cl::Buffer(buffer).createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &region);
    expect_refused(job, {buffer, part, apart}, overlap);
}

TEST_CASE("slices of one buffer may be source and destination", "[bindings]") {
    // Two channels are sampled into the next two, as a concatenation would have it.
    const Operand whole =
        random_operand({CLRS_F32, EACH(nchw, nhwc)}, {GENERATE(1, 3), 4, 5, 6}, 1);
    Operand half(whole.tensor);
    half.tensor.shape[1] = 2;
    Resize resize(CLRS_LIKE_EXACT, CLRS_MODE_NEAREST);
    resize.map[3] = CLRS_MAP_STEP_OFFSET;
    resize.step[3] = 1;
    resize.offset[3] = 1;
    const clresample::Plan plan = runtime().plan(resize, half.tensor, half.tensor);

    Block block(whole, output_poison);
    block.set_values(whole.values);
    const DeviceBlock memory(block);
    Bindings bindings(memory.memory(), memory.memory());
    bindings.destination.offset += 2 * whole.tensor.strides[1];
    plan.enqueue(queue(), bindings);
    reference::for_each_index(half.shape(), [&](const reference::Index& i) {
        const int64_t right = std::min<int64_t>(i[3] + 1, 5);
        block.set_bits({i[0], i[1] + 2, i[2], i[3]}, block.bits({i[0], i[1], i[2], right}));
    });
    CHECK(memory.read().values().values == block.values().values);
    CHECK(memory.read().damage_around().empty());

    bindings.destination.offset -= whole.tensor.strides[1];
    expect_refusal(invalid("overlap"), [&](clrs_error* error) {
        return clrs_enqueue(plan.get(), queue()(), &bindings, 0, nullptr, nullptr, error);
    });
}

TEST_CASE("a queue of another context is refused", "[bindings][any-class]") {
    const Job job = linear_job();
    const Launch launch(job);
    const Bindings bindings = launch.bindings();
    const cl::Device device(runtime().device(), true);
    const cl::CommandQueue foreign(cl::Context(device), device);
    CHECK_THROWS_AS(job.plan.enqueue(foreign, bindings), clresample::Error);
    CHECK(launch.wrote_nothing());
}

}  // namespace bindings_test
