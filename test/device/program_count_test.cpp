// Sizes are arguments, so many shapes share few programs. The devices are imagined: nothing
// compiles.
#include "ops/resize_request.hpp"
#include "support/catch.hpp"
#include "support/imagined.hpp"
#include "tensor/tensor.hpp"

#include <clresample/clresample.hpp>

#include <random>
#include <set>

namespace {

struct Kind {
    clresample::Resize resize;
    clrs_type type;
    clrs_layout layout;
};

size_t programs_for_1000_shapes(const clrs::Capabilities& device, const Kind& kind) {
    std::mt19937 random;
    const auto up_to = [&](int64_t most) { return static_cast<int64_t>(random() % most) + 1; };
    std::set<std::string> programs;
    for (int i = 0; i < 1000; ++i) {
        const int64_t batch = up_to(4);
        const int64_t channels = up_to(64);
        const auto tensor = [&] {
            const clresample::Shape shape{batch, channels, up_to(1024), up_to(1024)};
            return clrs::checked_tensor(clresample::Tensor(kind.type, shape, kind.layout), "it");
        };
        const clrs_tensor source = tensor();
        const clrs::Blueprint blueprint =
            clrs::resize_request(kind.resize, source, tensor())(clrs::Target(device, {}));
        for (const clrs::Launch& launch : blueprint.launches) {
            programs.insert(launch.program.kernel + launch.program.options);
        }
    }
    return programs.size();
}

}  // namespace

TEST_CASE("1,000 shapes of one mode, type and layout need at most 8 programs") {
    using clresample::Resize;
    const std::vector<Kind> kinds{
        {Resize(CLRS_LIKE_TORCH, CLRS_MODE_NEAREST), CLRS_F16, CLRS_LAYOUT_NHWC},
        {Resize(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR), CLRS_F32, CLRS_LAYOUT_NCHW},
        {Resize(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR), CLRS_F16, CLRS_LAYOUT_NHWC},
        {Resize(CLRS_LIKE_TORCH, CLRS_MODE_CUBIC), CLRS_F32, CLRS_LAYOUT_NCHW},
        {Resize(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR, CLRS_ANTIALIAS), CLRS_F32, CLRS_LAYOUT_NCHW},
        {Resize(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR, CLRS_ANTIALIAS), CLRS_F16, CLRS_LAYOUT_NHWC},
        {Resize(CLRS_LIKE_TORCH, CLRS_MODE_AREA), CLRS_F16, CLRS_LAYOUT_NHWC},
        {Resize(CLRS_LIKE_PILLOW, CLRS_MODE_LINEAR), CLRS_U8, CLRS_LAYOUT_NHWC},
        {Resize(CLRS_LIKE_OPENCV, CLRS_MODE_LINEAR), CLRS_U8, CLRS_LAYOUT_NHWC},
        {Resize(CLRS_LIKE_PILLOW, CLRS_MODE_CUBIC), CLRS_U8, CLRS_LAYOUT_NHWC}};
    for (const char* vendor : {"NVIDIA", "a phone", "a CPU"}) {
        for (size_t kind = 0; kind < kinds.size(); ++kind) {
            CAPTURE(vendor, kind);
            CHECK(programs_for_1000_shapes(imagined_device(vendor), kinds[kind]) <= 8);
        }
    }
}
