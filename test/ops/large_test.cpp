// Addresses past 2^31 elements and 2^32 bytes. The slabs of a small job are spread through large
// buffers and gathered again, so only they are filled in and checked.
#include "ops/cases.hpp"
#include "support/opencl.hpp"

namespace large_test {

using namespace cases;
using clresample::Tensor;

namespace {

constexpr int64_t two_to_31 = int64_t{1} << 31;

// A tensor in a large buffer, some of whose slabs along `axis` are those of a small tensor.
class Spread {
public:
    Spread(const Tensor& large, int axis, Shape slabs)
        : tensor(large),
          axis_(axis),
          slabs_(std::move(slabs)),
          buffer_(context(), CL_MEM_READ_WRITE, large.extent().bytes) {}

    [[nodiscard]] clresample::Memory memory() const { return {buffer_, tensor.extent().offset}; }

    void write(Block block) const {
        for_each_slab(block, [&](size_t offset, size_t bytes, void* host) {
            queue().enqueueWriteBuffer(buffer_, CL_TRUE, offset, bytes, host);
        });
    }
    void read(Block& block) const {
        for_each_slab(block, [&](size_t offset, size_t bytes, void* host) {
            queue().enqueueReadBuffer(buffer_, CL_TRUE, offset, bytes, host);
        });
    }

    Tensor tensor;

private:
    template <class Transfer>
    void for_each_slab(Block& block, const Transfer& transfer) const {
        const int64_t bytes = block.tensor().strides[axis_];
        for (size_t i = 0; i < slabs_.size(); ++i) {
            transfer(memory().offset + slabs_[i] * tensor.strides[axis_], bytes,
                     &block.bytes[block.origin().offset + i * bytes]);
        }
    }

    int axis_;
    Shape slabs_;
    cl::Buffer buffer_;
};

// Plans with `request` again, for the tensors that `spread` makes of the job's.
template <class Request, class MakeSpread>
void expect_spread(const Job& job, const Request& request, const MakeSpread& spread) {
    const Spread source = spread(*job.source);
    const Spread destination = spread(job.destination);
    clresample::Bindings bindings(source.memory(), destination.memory());
    source.write(*job.source);
    destination.write(job.destination);
    if constexpr (std::is_same_v<Request, Sample>) {
        const Spread grid = spread(*job.coordinates);
        grid.write(*job.coordinates);
        bindings.coordinates = grid.memory();
        runtime()
            .plan(request, source.tensor, grid.tensor, destination.tensor)
            .enqueue(queue(), bindings);
    } else {
        const clresample::Plan plan = runtime().plan(request, source.tensor, destination.tensor);
        const cl::Buffer scratch(context(), CL_MEM_READ_WRITE, plan.scratch_bytes() + 4);
        bindings.scratch = clresample::Memory(scratch);
        plan.enqueue(queue(), bindings);
    }
    Block result = job.destination;
    destination.read(result);
    INFO(job.description);
    expect_right({job.expected.faults_in(result), {}, {}});
}

// Strides that spread `axis` over `span` bytes, backwards if that is negative.
auto stretched(int axis, int64_t span) {
    return [=](const Block& block) {
        Tensor tensor = block.tensor();
        Shape slabs(tensor.shape[axis]);
        std::iota(slabs.begin(), slabs.end(), 0);
        tensor.strides[axis] = span / (tensor.shape[axis] - 1) / 64 * 64;
        return Spread(tensor, axis, slabs);
    };
}

// As far past 2^32 bytes as one buffer of the device can reach. Untouched pages cost nothing.
int64_t longest_span() {
    const auto most = cl::Device(runtime().device(), true).getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
    const int64_t span = std::min<int64_t>(int64_t(most) - 65536, 2 * two_to_31 + 65536);
    if (span < 2 * two_to_31) {
        WARN("this device's buffers end at " << most << " bytes");
    }
    return span;
}

// A dense batch of `items`, of which five are checked: the ends, and those around 2^31 elements.
auto in_batch_of(int64_t items, int64_t item_elements) {
    const int64_t middle = two_to_31 / item_elements;
    REQUIRE(middle + 2 < items);
    return [=](const Block& block) {
        Tensor tensor = block.tensor();
        tensor.shape[0] = items;
        return Spread(tensor, 0, {0, middle / 2, middle, middle + 1, items - 1});
    };
}

}  // namespace

TEST_CASE("huge strides reach past 32 bits", "[sparse]") {
    const int64_t span = longest_span() * GENERATE(1, -1);
    const Resize resize(CLRS_LIKE_EXACT, EACH(CLRS_MODE_NEAREST, CLRS_MODE_LINEAR));
    const Form u8{CLRS_U8, nchw};
    expect_spread(resize_job(resize, {u8, {3, 2, 5, 9}}, {u8, {3, 2, 11, 18}}), resize,
                  stretched(0, span));
    expect_spread(resize_job(resize, {u8, {1, 1, 5, 9}}, {u8, {1, 1, 11, 18}}), resize,
                  stretched(2, span));
}

TEST_CASE("huge strides reach past 32 bits in grid sample", "[sparse]") {
    const Sample sample(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR);
    expect_spread(sample_job(sample, {f32, {3, 2, 5, 9}}, {f32, {3, 4, 7, 2}}, {f32, {3, 2, 4, 7}}),
                  sample, stretched(0, longest_span()));
}

TEST_CASE("a batch of more than 2^31 elements is resized", "[.large]") {
    const Form form = GENERATE(f16, f16_nhwc);
    const Shape large{5, 8, 128, 130};
    const Shape small{5, 8, 64, 65};
    const auto spread = in_batch_of(16500, 8 * 128 * 130);
    for (const clrs_mode mode : {CLRS_MODE_NEAREST, CLRS_MODE_LINEAR, CLRS_MODE_LANCZOS}) {
        const Resize resize(CLRS_LIKE_EXACT, mode, mode == CLRS_MODE_LANCZOS ? CLRS_ANTIALIAS : 0);
        expect_spread(resize_job(resize, {form, small}, {form, large}), resize, spread);
        expect_spread(resize_job(resize, {form, large}, {form, small}), resize, spread);
    }
}

TEST_CASE("a batch of more than 2^31 elements is sampled", "[.large]") {
    const Sample sample(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR);
    const Operand data(GENERATE(f16, f16_nhwc), {5, 8, 32, 33});
    expect_spread(sample_job(sample, data, {f32, {5, 32, 33, 2}}, data), sample,
                  in_batch_of(260000, 8 * 32 * 33));
}

TEST_CASE("one plane of more than 2^31 elements is resized", "[.large]") {
    // Only the width is resized, so that each row can be checked alone.
    const Resize resize(CLRS_LIKE_EXACT, EACH(CLRS_MODE_NEAREST, CLRS_MODE_LINEAR), 0, 0b1000);
    const Job job = resize_job(resize, {f16, {1, 1, 3, 40001}}, {f16, {1, 1, 3, 50000}});
    expect_spread(job, resize, [](const Block& block) {
        const Tensor plane(CLRS_F16, {1, 1, 60000, block.shape()[3]});
        return Spread(plane, 2, {0, two_to_31 / 50000, 59999});
    });
}

}  // namespace large_test
