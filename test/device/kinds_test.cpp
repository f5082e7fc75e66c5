// One plain program serves every shape of its kind. The devices are imagined: nothing compiles.
#include "ops/draw.hpp"
#include "ops/resize_request.hpp"
#include "ops/sample_request.hpp"
#include "support/catch.hpp"
#include "support/imagined.hpp"
#include "tensor/tensor.hpp"

#include <clresample/clresample.hpp>

#include <set>

namespace {

using clresample::Resize;
using clresample::Shape;
using Programs = std::set<std::string>;

struct Kind {
    Resize resize;
    clrs_type type;
    clrs_layout layout;
    bool needs_no_scratch;

    [[nodiscard]] clrs_tensor tensor(const Shape& shape) const {
        return clrs::checked_tensor(clresample::Tensor(type, shape, layout), "tensor");
    }
};

clrs::Blueprint add_programs(const clrs::Request& request, const std::string& vendor,
                             Programs& programs) {
    const clrs::Capabilities device = imagined_device(vendor);
    clrs::Blueprint blueprint = request(clrs::Target(device));
    for (const clrs::Launch& launch : blueprint.launches) {
        programs.insert(launch.program.kernel + launch.program.options);
    }
    return blueprint;
}

// Lengths of 1, and lengths that stay, are where a plan is tempted to do something else.
std::pair<Shape, Shape> random_shapes(cases::Draw& draw) {
    Shape from{draw.between(1, 4), draw.between(1, 40)};
    Shape to = from;
    for (int axis = 0; axis < 2; ++axis) {
        const auto length = [&] { return draw.between(1, draw.one_in(3) ? 3 : 700); };
        from.push_back(length());
        to.push_back(draw.one_in(8) ? from.back() : length());
    }
    return {from, to};
}

}  // namespace

TEST_CASE("the programs of a prepared kind serve any shape") {
    const Kind kind = GENERATE(values<Kind>(
        {{Resize(CLRS_LIKE_TORCH, CLRS_MODE_NEAREST), CLRS_F16, CLRS_LAYOUT_NHWC, true},
         {Resize(CLRS_LIKE_MNN, CLRS_MODE_NEAREST), CLRS_F16, CLRS_LAYOUT_MNN_BUFFER, true},
         {Resize(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR), CLRS_F32, CLRS_LAYOUT_NCHW, true},
         {Resize(CLRS_LIKE_ONNXRUNTIME, CLRS_MODE_LINEAR), CLRS_U8, CLRS_LAYOUT_NCHW, true},
         {Resize(CLRS_LIKE_TFLITE, CLRS_MODE_LINEAR), CLRS_I8, CLRS_LAYOUT_NHWC, true},
         {Resize(CLRS_LIKE_TORCH, CLRS_MODE_CUBIC), CLRS_F32, CLRS_LAYOUT_NC4HW4, true},
         {Resize(CLRS_LIKE_OPENCV, CLRS_MODE_LINEAR), CLRS_U8, CLRS_LAYOUT_NHWC, true},
         {Resize(CLRS_LIKE_OPENCV, CLRS_MODE_AREA), CLRS_U8, CLRS_LAYOUT_NHWC, false},
         {Resize(CLRS_LIKE_TORCH, CLRS_MODE_AREA), CLRS_F16, CLRS_LAYOUT_NHWC, false},
         {Resize(CLRS_LIKE_GGML, CLRS_MODE_LINEAR, CLRS_ANTIALIAS), CLRS_F32, CLRS_LAYOUT_NCHW,
          false},
         {Resize(CLRS_LIKE_PILLOW, CLRS_MODE_CUBIC), CLRS_U8, CLRS_LAYOUT_NHWC, false}}));
    CAPTURE(kind.resize.arithmetic, kind.resize.filter[3], kind.type);
    const clrs_tensor small = kind.tensor({1, 3, 8, 8});
    const clrs_tensor large = kind.tensor({1, 3, 16, 16});
    Programs prepared;
    add_programs(clrs::resize_request(kind.resize, small, large), "Mali", prepared);
    for (const clrs::Request& other : clrs::requests_of_other_sizes(kind.resize, small, large)) {
        add_programs(other, "Mali", prepared);
    }
    CHECK(prepared.size() <= (kind.needs_no_scratch ? 1 : 4));

    cases::Draw draw(1);
    Programs used = prepared;
    uint64_t scratch_bytes = 0;
    for (int i = 0; i < 1000 && used == prepared; ++i) {
        const auto [from, to] = random_shapes(draw);
        const clrs::Request request =
            clrs::resize_request(kind.resize, kind.tensor(from), kind.tensor(to));
        scratch_bytes += add_programs(request, "Mali", used).scratch_bytes;
        if (used != prepared) {
            UNSCOPED_INFO(from[2] << "x" << from[3] << " to " << to[2] << "x" << to[3]);
        }
    }
    CHECK(used == prepared);
    CHECK((scratch_bytes == 0 || !kind.needs_no_scratch));
}

TEST_CASE("one plain program samples any shape") {
    const clresample::Sample sample(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR);
    const auto tensor = [](const Shape& shape) {
        return clrs::checked_tensor(clresample::Tensor(CLRS_F32, shape), "tensor");
    };
    cases::Draw draw(1);
    Programs used;
    for (int i = 0; i < 1000; ++i) {
        const auto [from, to] = random_shapes(draw);
        const clrs_tensor grid = tensor({to[0], to[2], to[3], 2});
        add_programs(clrs::sample_request(sample, tensor(from), grid, tensor(to)), "Adreno", used);
    }
    CHECK(used.size() == 1);
}
