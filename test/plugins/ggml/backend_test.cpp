// The backend's part in a program: scheduling, plans, memory and failures.
#include "support/catch.hpp"
#include "support/driver.hpp"
#include "support/graph.hpp"
#include "support/plugin.hpp"

#include <algorithm>
#include <future>

using namespace support;

namespace {

ggml_status compute_on_plugin(Graph& graph, ggml_tensor* result) {
    return graph.compute(plugin().backend.get(), result);
}

void run_nearest_to_width(int64_t width) {
    Graph graph;
    ggml_tensor* result = graph.interpolate(graph.input({7, 5, 2, 1}), {width, 9, 2, 1}, nearest);
    REQUIRE(compute_on_plugin(graph, result) == GGML_STATUS_SUCCESS);
}

bool takes(const Lengths& from, const Lengths& to, uint32_t mode) {
    Graph graph;
    ggml_tensor* source = ggml_new_tensor(graph.context(), GGML_TYPE_F32, 4, from.data());
    return plugin().takes(graph.interpolate(source, to, mode));
}

struct Decoder {
    explicit Decoder(Graph& graph) {
        ggml_context* context = graph.context();
        ggml_tensor* weights = graph.input({8, 12, 1, 1});
        ggml_backend_buffer_set_usage(weights->buffer, GGML_BACKEND_BUFFER_USAGE_WEIGHTS);
        ggml_tensor* tokens = ggml_mul_mat(context, weights, graph.input({8, 20, 16, 1}));
        first = graph.interpolate(ggml_permute(context, tokens, 2, 0, 1, 3), {45, 37, 12, 1},
                                  bilinear | antialias);
        between = ggml_tanh(context, first);
        second = graph.interpolate(between, {90, 74, 12, 1}, nearest);
        result = ggml_scale(context, second, 3);
    }

    ggml_tensor *first, *between, *second, *result;
};

}  // namespace

TEST_CASE("the device is an accelerator named clresample") {
    ggml_backend_dev_t device = ggml_backend_get_device(plugin().backend.get());
    ggml_backend_dev_props properties;
    ggml_backend_dev_get_props(device, &properties);
    CHECK(std::string(properties.name) == "clresample");
    CHECK(!std::string(properties.description).empty());
    CHECK(properties.type == GGML_BACKEND_DEVICE_TYPE_ACCEL);
    CHECK(ggml_backend_dev_backend_reg(device) == plugin().registry);
    CHECK(ggml_backend_reg_get_proc_address(plugin().registry, "ggml_backend_get_features") ==
          nullptr);
}

TEST_CASE("the scheduler gives the plugin the upscales of a mixed graph, and copies nothing") {
    const Threshold take_all(0);
    Graph alone;
    const Decoder expected(alone);
    REQUIRE(alone.compute(cpu(), expected.result) == GGML_STATUS_SUCCESS);

    Graph graph;
    const Decoder model(graph);
    const ggml_backend_sched_ptr scheduler = make_scheduler();
    ggml_cgraph* nodes = graph.leading_to(model.result);
    const uint64_t nodes_before = plugin().count(GGML_CLRESAMPLE_NODES_RUN);
    REQUIRE(ggml_backend_sched_graph_compute(scheduler.get(), nodes) == GGML_STATUS_SUCCESS);
    CHECK(plugin().count(GGML_CLRESAMPLE_NODES_RUN) == nodes_before + 2);
    const auto backend_of = [&](ggml_tensor* node) {
        return ggml_backend_sched_get_tensor_backend(scheduler.get(), node);
    };
    CHECK(backend_of(model.first) == plugin().backend.get());
    CHECK(backend_of(model.between) == cpu());
    CHECK(backend_of(model.second) == plugin().backend.get());
    // For a copy, the scheduler would have replaced these sources.
    CHECK(model.second->src[0] == model.between);
    CHECK(model.result->src[0] == model.second);
    CHECK(normalised_error(values_of(expected.result), values_of(model.result)) <= error_bound);

    const uint64_t plans = plugin().count(GGML_CLRESAMPLE_PLANS_MADE);
    REQUIRE(ggml_backend_sched_graph_compute(scheduler.get(), nodes) == GGML_STATUS_SUCCESS);
    CHECK(plugin().count(GGML_CLRESAMPLE_NODES_RUN) == nodes_before + 4);
    CHECK(plugin().count(GGML_CLRESAMPLE_PLANS_MADE) == plans);
}

TEST_CASE("on unified memory, kernels work on the tensors' own bytes", "[cpu]") {
    Graph graph;
    ggml_tensor* parent = graph.input({33, 20, 3, 1});
    ggml_tensor* source = ggml_view_3d(graph.context(), parent, 31, 20, 3, parent->nb[1],
                                       parent->nb[2], sizeof(float));
    ggml_tensor* result = graph.interpolate(source, {62, 40, 3, 1}, bilinear);
    REQUIRE(compute_on_plugin(graph, result) == GGML_STATUS_SUCCESS);
    driver().forget();
    REQUIRE(compute_on_plugin(graph, result) == GGML_STATUS_SUCCESS);
    CHECK(driver().memory_used_in_place == std::vector<const void*>{source->data, result->data});
    CHECK(driver().buffers_allocated == 0);
    CHECK(driver().transfers == 0);
}

TEST_CASE("plans are bounded in number, and the least recently used goes first") {
    for (int64_t width = 100; width < 300; ++width) {
        run_nearest_to_width(width);
        run_nearest_to_width(99);
    }
    CHECK(plugin().count(GGML_CLRESAMPLE_PLANS_HELD) == 128);
    const uint64_t plans = plugin().count(GGML_CLRESAMPLE_PLANS_MADE);
    run_nearest_to_width(99);
    run_nearest_to_width(299);
    CHECK(plugin().count(GGML_CLRESAMPLE_PLANS_MADE) == plans);
    run_nearest_to_width(100);
    CHECK(plugin().count(GGML_CLRESAMPLE_PLANS_MADE) == plans + 1);
}

TEST_CASE("backends on several threads share the plans") {
    const auto work = [] {
        const ggml_backend_ptr backend(ggml_backend_init_by_name("clresample", nullptr));
        int wrong = 0;
        for (int64_t factor = 1; factor < 150; ++factor) {
            Graph graph;
            ggml_tensor* source = graph.input({3, 1, 1, 1});
            ggml_tensor* result = graph.interpolate(source, {3 * factor, 1, 1, 1}, nearest);
            Values expected;
            for (const float value : values_of(source)) {
                expected.insert(expected.end(), factor, value);
            }
            const bool ran = graph.compute(backend.get(), result) == GGML_STATUS_SUCCESS;
            wrong += ran && values_of(result) == expected ? 0 : 1;
        }
        return wrong;
    };
    plugin();
    std::array<std::future<int>, 4> threads;
    std::generate(threads.begin(), threads.end(),
                  [&] { return std::async(std::launch::async, work); });
    for (std::future<int>& thread : threads) {
        CHECK(thread.get() == 0);
    }
}

TEST_CASE("small nodes stay on the CPU, as the threshold says") {
    CHECK_FALSE(takes({8, 8, 3, 1}, {16, 16, 3, 1}, bilinear));
    CHECK(takes({48, 48, 1152, 1}, {92, 92, 1152, 1}, bilinear | antialias));
    const Threshold take_all(0);
    CHECK(takes({8, 8, 3, 1}, {16, 16, 3, 1}, bilinear));
    const Threshold ten_seconds(10'000'000);
    CHECK_FALSE(takes({48, 48, 1152, 1}, {92, 92, 1152, 1}, bilinear | antialias));
}

TEST_CASE("a CPU device leaves nearest to ggml while it has plain programs", "[cpu]") {
    CHECK_FALSE(takes({256, 256, 128, 1}, {512, 512, 128, 1}, nearest));
}

TEST_CASE("a CPU device takes cheap filters once it may compile tuned programs", "[.tuned][cpu]") {
    CHECK(takes({256, 256, 128, 1}, {512, 512, 128, 1}, nearest));
    CHECK(takes({128, 128, 150, 1}, {512, 512, 150, 1}, bilinear));
}

TEST_CASE("a CPU device leaves a steep shrink, unless every pixel is a tap", "[cpu]") {
    CHECK_FALSE(takes({4096, 256, 64, 1}, {128, 128, 64, 1}, bilinear));
    CHECK(takes({4096, 256, 64, 1}, {128, 128, 64, 1}, bilinear | antialias));
}

TEST_CASE("a device with its own memory takes what repays the transfers and fits", "[.discrete]") {
    CHECK_FALSE(takes({1024, 1024, 1, 1}, {1100, 1100, 1, 1}, nearest));
    CHECK_FALSE(takes({4000, 3000, 1, 1}, {512, 512, 1, 1}, bilinear));
    CHECK(takes({1024, 1024, 1, 1}, {2048, 2048, 1, 1}, bicubic));
    CHECK_FALSE(takes({1024, 1024, 1, 1}, {8192, 8192, 1, 1}, bicubic));

    Graph graph;
    ggml_tensor* result = graph.interpolate(graph.input({31, 20, 3, 1}), {62, 40, 3, 1}, bilinear);
    REQUIRE(graph.compute(cpu(), result) == GGML_STATUS_SUCCESS);
    const Values expected = values_of(result);
    REQUIRE(compute_on_plugin(graph, result) == GGML_STATUS_SUCCESS);
    CHECK(agree(expected, values_of(result), bilinear));
    CHECK(driver().transfers >= 2);
}

TEST_CASE("a branch that is not selected is not computed") {
    Graph graph;
    ggml_tensor* source = graph.input({7, 5, 2, 1});
    std::array branches{graph.interpolate(source, {14, 10, 2, 1}, nearest),
                        graph.interpolate(source, {14, 10, 2, 1}, bilinear)};
    ggml_cgraph* nodes = ggml_new_graph(graph.context());
    ggml_build_forward_select(nodes, branches.data(), branches.size(), 0);
    graph.allocate();
    ggml_backend_buffer_clear(branches[0]->buffer, 0);
    REQUIRE(ggml_backend_graph_compute(plugin().backend.get(), nodes) == GGML_STATUS_SUCCESS);
    CHECK(values_of(branches[0]).front() == values_of(source).front());
    CHECK(values_of(branches[1]) == Values(280, 0));
}

TEST_CASE("a node that the plugin cannot run is declined, and fails if it is forced on it") {
    const Threshold take_all(0);
    Graph graph;
    ggml_tensor* source = graph.input({8, 8, 1, 1});
    const auto expect_refusal = [&](ggml_tensor* node, const char* cause) {
        CHECK_FALSE(plugin().takes(node));
        const Log log;
        CHECK(compute_on_plugin(graph, node) == GGML_STATUS_FAILED);
        CHECK_THAT(log.text, Mentions(cause));
    };
    expect_refusal(graph.interpolate(source, {9, 9, 1, 1}, bilinear | 1024),
                   "unknown filter or flag");
    ggml_tensor* askew = ggml_view_2d(graph.context(), source, 4, 4, source->nb[1], 2);
    expect_refusal(graph.interpolate(askew, {9, 9, 1, 1}, bilinear), "not aligned");
    expect_refusal(ggml_custom_4d(
                       graph.context(), GGML_TYPE_F32, 1, 1, 1, 1, &source, 1,
                       [](ggml_tensor*, int, int, void*) {}, 1, nullptr),
                   "cannot run CUSTOM");
    expect_refusal(ggml_add(graph.context(), source, source), "cannot run ADD");
}

TEST_CASE("an empty result is a success") {
    Graph graph;
    ggml_tensor* result = graph.interpolate(graph.input({8, 8, 1, 1}), {0, 9, 1, 1}, bilinear);
    CHECK_FALSE(plugin().takes(result));
    CHECK(ggml_backend_graph_compute(plugin().backend.get(), graph.leading_to(result)) ==
          GGML_STATUS_SUCCESS);
}

TEST_CASE("a failure of the driver is the graph's status, and the next run works") {
    const Threshold take_all(0);
    Graph graph;
    const Decoder model(graph);
    ggml_set_name(model.first, "positions");
    const ggml_backend_sched_ptr scheduler = make_scheduler();
    ggml_cgraph* nodes = graph.leading_to(model.result);
    const Log log;
    driver().launches_fail = true;
    const ggml_status status = ggml_backend_sched_graph_compute(scheduler.get(), nodes);
    driver().launches_fail = false;
    CHECK(status == GGML_STATUS_FAILED);
    CHECK_THAT(log.text, Mentions("clresample: positions: clEnqueueNDRangeKernel"));
    CHECK(ggml_backend_sched_graph_compute(scheduler.get(), nodes) == GGML_STATUS_SUCCESS);
}
