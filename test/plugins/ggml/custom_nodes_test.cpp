// Grid sample and 3-D resize against the float64 reference.
#include "reference/resize.hpp"
#include "reference/sample.hpp"
#include "support/catch.hpp"
#include "support/driver.hpp"
#include "support/graph.hpp"
#include "support/plugin.hpp"

#include <clresample/clresample.hpp>

#include <algorithm>
#include <cmath>

using namespace support;

namespace {

constexpr auto zeros = GGML_CLRESAMPLE_PADDING_ZEROS;

reference::Shape shape_of(const ggml_tensor* tensor, bool is_volume) {
    reference::Shape shape(is_volume ? 1 : 0, 1);
    shape.insert(shape.end(), std::rbegin(tensor->ne), std::rend(tensor->ne));
    return shape;
}

reference::Array array_of(const ggml_tensor* tensor, bool is_volume) {
    reference::Array array(shape_of(tensor, is_volume));
    const Values values = values_of(tensor);
    std::copy(values.begin(), values.end(), array.values.begin());
    return array;
}

// Of values up to 2: float32 sums, and half an ulp of a shorter type.
double tolerance(ggml_type type) {
    return 3e-6 + (type == GGML_TYPE_F16 ? 0x1p-11 : type == GGML_TYPE_BF16 ? 0x1p-8 : 0);
}

// On the CPU backend, which calls the node's function, and under the scheduler, which does not.
void expect_within(Graph& graph, ggml_tensor* node, const reference::Bounds& bounds) {
    const auto misses = [&] {
        const Values values = values_of(node);
        const double slack = tolerance(node->type);
        size_t count = 0;
        for (size_t i = 0; i < bounds.low.values.size(); ++i) {
            const bool within = values.at(i) >= bounds.low.values[i] - slack &&
                                values.at(i) <= bounds.high.values[i] + slack;
            count += within ? 0 : 1;
        }
        return count;
    };
    REQUIRE(graph.compute(cpu(), node) == GGML_STATUS_SUCCESS);
    CHECK(misses() == 0);

    ggml_backend_tensor_memset(node, 0xff, 0, ggml_nbytes(node));
    const ggml_backend_sched_ptr scheduler = make_scheduler();
    REQUIRE(ggml_backend_sched_graph_compute(scheduler.get(), graph.leading_to(node)) ==
            GGML_STATUS_SUCCESS);
    CHECK(ggml_backend_sched_get_tensor_backend(scheduler.get(), node) == plugin().backend.get());
    CHECK(misses() == 0);
}

void expect_sampled(Graph& graph, ggml_tensor* source, ggml_tensor* grid, uint32_t mode,
                    ggml_clresample_padding padding, const clresample::Sample& meaning,
                    const Lengths& ne) {
    INFO("mode " << mode << ", padding " << padding << ", grid " << text(grid->ne));
    ggml_tensor* node = plugin().grid_sample(graph.context(), source, grid, mode, padding);
    REQUIRE(node != nullptr);
    REQUIRE(text(node->ne) == text(ne.data()));
    graph.allocate();
    const bool is_volume = grid->ne[0] == 3;
    expect_within(graph, node,
                  reference::sample(meaning, array_of(source, is_volume), array_of(grid, is_volume),
                                    shape_of(node, is_volume), 3));
}

void expect_resized(ggml_type type, uint32_t mode, clrs_mode meaning, uint32_t flags) {
    INFO("mode " << mode << ", " << ggml_type_name(type));
    Graph graph;
    ggml_tensor* source = graph.input({9, 7, 5, 3}, type);
    ggml_tensor* node = plugin().interpolate_3d(graph.context(), source, 20, 4, 11, mode);
    REQUIRE(node != nullptr);
    REQUIRE(text(node->ne) == "[20, 4, 11, 3]");
    const reference::Array expected =
        reference::resize(clresample::Resize(CLRS_LIKE_TORCH, meaning, flags, CLRS_AXES_3D),
                          array_of(source, true), CLRS_F32, shape_of(node, true));
    expect_within(graph, node, {expected, expected});
}

clresample::Sample torch(clrs_mode mode, clrs_padding padding, uint32_t flags = 0) {
    return clresample::Sample(CLRS_LIKE_TORCH, mode, padding, flags);
}

}  // namespace

TEST_CASE("grid sample gives torch's results on pictures and volumes") {
    Graph graph;
    ggml_tensor* pictures = graph.input({13, 9, 5, 2});
    ggml_tensor* grid = graph.input({2, 11, 6, 2}, GGML_TYPE_F32, 1.4F);
    expect_sampled(graph, pictures, grid, bilinear, zeros,
                   torch(CLRS_MODE_LINEAR, CLRS_PADDING_ZEROS), {11, 6, 5, 2});

    ggml_tensor* planes = graph.input({11, 6, 2, 1}, GGML_TYPE_F32, 1.4F);
    ggml_tensor* shared_grid = ggml_permute(graph.context(), planes, 1, 2, 0, 3);
    expect_sampled(graph, graph.input({13, 9, 5, 2}, GGML_TYPE_F16), shared_grid, bicubic | corners,
                   GGML_CLRESAMPLE_PADDING_REFLECTION,
                   torch(CLRS_MODE_CUBIC, CLRS_PADDING_REFLECTION, CLRS_ALIGN_CORNERS),
                   {11, 6, 5, 2});

    expect_sampled(graph, pictures, graph.input({3, 11, 6, 4}, GGML_TYPE_F16, 1.4F), nearest,
                   GGML_CLRESAMPLE_PADDING_BORDER, torch(CLRS_MODE_NEAREST, CLRS_PADDING_BORDER),
                   {11, 6, 4, 2});
}

TEST_CASE("3-D resize gives torch's results") {
    expect_resized(GGML_TYPE_F32, bilinear, CLRS_MODE_LINEAR, 0);
    expect_resized(GGML_TYPE_F32, bilinear | corners, CLRS_MODE_LINEAR, CLRS_ALIGN_CORNERS);
    expect_resized(GGML_TYPE_BF16, nearest, CLRS_MODE_NEAREST, 0);
}

TEST_CASE("a builder refuses bad input with NULL and the cause") {
    Graph graph;
    ggml_context* context = graph.context();
    ggml_tensor* source = graph.input({32, 9, 5, 2});
    ggml_tensor* grid = graph.input({2, 11, 6, 2});
    const Plugin& api = plugin();
    Log log;
    const auto expect_refusal = [&](const ggml_tensor* node, const char* cause) {
        CHECK(node == nullptr);
        CHECK_THAT(log.text, Mentions(cause));
        log.text.clear();
    };
    expect_refusal(api.grid_sample(context, source, nullptr, bilinear, zeros), "NULL");
    expect_refusal(api.grid_sample(context, source, source, bilinear, zeros), "ne[0] is 32");
    expect_refusal(api.grid_sample(context, source, graph.input({2, 4, 4, 3}), bilinear, zeros),
                   "batch");
    expect_refusal(api.grid_sample(context, source, grid, bilinear | antialias, zeros),
                   "antialias");
    expect_refusal(api.grid_sample(context, source, grid, 3, zeros), "mode 3");
    expect_refusal(
        api.grid_sample(context, source, grid, bilinear, static_cast<ggml_clresample_padding>(3)),
        "padding");
    expect_refusal(
        api.interpolate_3d(context, graph.input({32, 2, 2, 1}, GGML_TYPE_Q8_0), 4, 4, 4, nearest),
        "q8_0");
    expect_refusal(api.interpolate_3d(context, source, 4, 4, 4, bicubic), "cubic");
    expect_refusal(api.interpolate_3d(context, source, 4, -4, 4, nearest), "-4");
    expect_refusal(api.interpolate_3d(context, source, INT64_MAX, 4, 4, nearest), "shape");
}

TEST_CASE("a custom node that fails is a status on the plugin, and NaN on the CPU backend") {
    Graph graph;
    ggml_tensor* node =
        plugin().interpolate_3d(graph.context(), graph.input({9, 7, 5, 3}), 20, 4, 11, bilinear);
    graph.allocate();
    ggml_backend_buffer_clear(node->buffer, 0);
    ggml_cgraph* nodes = graph.leading_to(node);
    const Log log;
    driver().launches_fail = true;
    const ggml_status on_plugin = ggml_backend_graph_compute(plugin().backend.get(), nodes);
    const ggml_status on_cpu = ggml_backend_graph_compute(cpu(), nodes);
    driver().launches_fail = false;
    CHECK(on_plugin == GGML_STATUS_FAILED);
    CHECK(on_cpu == GGML_STATUS_SUCCESS);
    const Values values = values_of(node);
    CHECK(std::all_of(values.begin(), values.end(), [](float value) { return std::isnan(value); }));
    CHECK_THAT(log.text, Mentions("clEnqueueNDRangeKernel"));
}
