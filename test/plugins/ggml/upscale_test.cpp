// GGML_OP_UPSCALE against ggml's CPU backend, which also proves the library's `ggml` preset.
#include "support/catch.hpp"
#include "support/graph.hpp"
#include "support/plugin.hpp"

#include <algorithm>
#include <random>

using namespace support;

namespace {

constexpr std::array every_mode{nearest,
                                nearest | corners,
                                bilinear,
                                bilinear | corners,
                                bilinear | antialias,
                                bilinear | antialias | corners,
                                bicubic,
                                bicubic | corners};

void expect_as_on_cpu(Graph& graph, ggml_tensor* source, const Lengths& ne, uint32_t mode) {
    const Threshold take_all(0);
    INFO("mode " << mode << ": " << text(source->ne) << " to " << text(ne.data()) << ", strides "
                 << source->nb[0] << ' ' << source->nb[1] << ' ' << source->nb[2] << ' '
                 << source->nb[3] << ", offset " << source->view_offs);
    ggml_tensor* before = ggml_new_tensor_1d(graph.context(), GGML_TYPE_F32, 64);
    ggml_tensor* result = graph.interpolate(source, ne, mode);
    ggml_new_tensor_1d(graph.context(), GGML_TYPE_F32, 64);
    REQUIRE(plugin().takes(result));
    REQUIRE(graph.compute(cpu(), result) == GGML_STATUS_SUCCESS);
    const Values expected = values_of(result);

    ggml_backend_buffer_clear(before->buffer, 0xff);
    REQUIRE(graph.compute(plugin().backend.get(), result) == GGML_STATUS_SUCCESS);
    const Values actual = values_of(result);
    INFO("normalised error " << normalised_error(expected, actual));
    CHECK(agree(expected, actual, mode));

    ggml_backend_tensor_memset(result, 0xff, 0, ggml_nbytes(result));
    const auto* block = static_cast<unsigned char*>(ggml_backend_buffer_get_base(result->buffer));
    const bool guards_intact =
        std::all_of(block, block + ggml_backend_buffer_get_size(result->buffer),
                    [](unsigned char byte) { return byte == 0xff; });
    CHECK(guards_intact);
}

void expect_as_on_cpu(const Lengths& from, const Lengths& to, uint32_t mode) {
    Graph graph;
    expect_as_on_cpu(graph, graph.input(from), to, mode);
}

// Dense, a window into a larger tensor, permuted, or both.
ggml_tensor* random_source(Graph& graph, const Lengths& ne, std::mt19937& random) {
    std::array<int, 4> order{0, 1, 2, 3};
    if (random() % 2 == 0) {
        std::shuffle(order.begin(), order.end(), random);
    }
    const int64_t margin = random() % 2;
    Lengths stored{};
    Lengths whole{};
    for (size_t axis = 0; axis < order.size(); ++axis) {
        stored[axis] = ne[order[axis]];
        whole[axis] = stored[axis] + margin * (axis == 0 ? 3 : 1);
    }
    ggml_tensor* parent = graph.input(whole);
    ggml_tensor* window = ggml_view_4d(graph.context(), parent, stored[0], stored[1], stored[2],
                                       stored[3], parent->nb[1], parent->nb[2], parent->nb[3],
                                       margin * (parent->nb[0] + parent->nb[1]));
    return ggml_permute(graph.context(), window, order[0], order[1], order[2], order[3]);
}

}  // namespace

TEST_CASE("upscale matches the CPU backend on random shapes, views and permutations") {
    std::mt19937 random(7);
    const auto up_to = [&](int64_t most) { return 1 + static_cast<int64_t>(random() % most); };
    for (const uint32_t mode : every_mode) {
        for (int i = 0; i < 60; ++i) {
            const Lengths from{up_to(70), up_to(40), up_to(9), up_to(3)};
            Lengths to{up_to(90), up_to(50), from[2], from[3]};
            if (i % 3 == 0) {
                to[2] = up_to(9);
                to[3] = up_to(4);
            } else if (i % 6 == 1) {
                to[0] = from[0] * up_to(4);
                to[1] = from[1] * up_to(4);
            }
            Graph graph;
            expect_as_on_cpu(graph, random_source(graph, from, random), to, mode);
        }
    }
}

TEST_CASE("upscale matches on the shapes of ggml's own tests, and on lengths of 1") {
    for (const uint32_t mode : every_mode) {
        expect_as_on_cpu({2, 5, 7, 11}, {5, 7, 11, 13}, mode);
        expect_as_on_cpu({5, 7, 11, 13}, {2, 5, 7, 11}, mode);
        expect_as_on_cpu({1, 4, 3, 2}, {2, 8, 3, 2}, mode);
        expect_as_on_cpu({4, 1, 3, 2}, {1, 1, 3, 2}, mode);
        expect_as_on_cpu({1, 1, 1, 1}, {3, 3, 3, 3}, mode);
        expect_as_on_cpu({9, 6, 2, 1}, {9, 6, 2, 1}, mode);
        Graph graph;
        ggml_tensor* source = ggml_transpose(graph.context(), graph.input({128, 96, 3, 2}));
        expect_as_on_cpu(graph, source, {192, 256, 3, 2}, mode);
    }
}

TEST_CASE("upscale puts its taps where the CPU backend does, for every pair of lengths") {
    for (const uint32_t mode : every_mode) {
        for (int64_t from = 1; from <= 28; ++from) {
            for (int64_t to = 1; to <= 28; ++to) {
                expect_as_on_cpu({from, to, 2, 1}, {to, from, 2, 1}, mode);
            }
        }
        expect_as_on_cpu({4099, 3, 1, 1}, {10007, 4, 1, 1}, mode);
        expect_as_on_cpu({10007, 4, 1, 1}, {97, 3, 1, 1}, mode);
    }
}

TEST_CASE("upscale matches on position embeddings, whose channels are innermost", "[tuned]") {
    Graph graph;
    ggml_tensor* source = ggml_permute(graph.context(), graph.input({72, 48, 48, 1}), 2, 0, 1, 3);
    expect_as_on_cpu(graph, source, {92, 92, 72, 1}, bilinear | antialias);
    expect_as_on_cpu(graph, source, {14, 22, 72, 1}, bilinear | antialias);
    expect_as_on_cpu(graph, source, {64, 36, 72, 1}, bicubic);
}

TEST_CASE("nearest keeps the bits of NaNs, infinities, subnormals and negative zero") {
    constexpr std::array<uint32_t, 6> bits{0x7fa00001, 0xffc12345, 0x7f800000,
                                           0x00000001, 0x80000000, 0x3f800000};
    Graph graph;
    ggml_tensor* source = graph.input({3, 2, 1, 1});
    ggml_backend_tensor_set(source, bits.data(), 0, sizeof bits);
    expect_as_on_cpu(graph, source, {6, 4, 1, 1}, nearest);
    expect_as_on_cpu(graph, source, {37, 5, 2, 1}, nearest);
}
