#include "support/graph.hpp"

#include "support/plugin.hpp"

#include <ggml-cpu.h>

#include <random>
#include <string_view>

namespace support {
namespace {

constexpr size_t most_nodes = 64;

}  // namespace

Graph::Graph() : context_(ggml_init({1 << 20, nullptr, true})) {}

ggml_tensor* Graph::input(const Lengths& ne, ggml_type type, float range) {
    ggml_tensor* tensor = ggml_new_tensor(context(), type, GGML_MAX_DIMS, ne.data());
    allocate();
    std::minstd_rand random(++seed_);
    std::uniform_real_distribution<float> draw(-range, range);
    Values values(ggml_nelements(tensor));
    for (float& value : values) {
        value = draw(random);
    }
    ggml_quantize_chunk(type, values.data(), tensor->data, 0, ggml_nrows(tensor), ne[0], nullptr);
    return tensor;
}

ggml_tensor* Graph::interpolate(ggml_tensor* source, const Lengths& ne, uint32_t mode) {
    return ggml_interpolate(context(), source, ne[0], ne[1], ne[2], ne[3], mode);
}

ggml_cgraph* Graph::leading_to(ggml_tensor* result) {
    ggml_cgraph* graph = ggml_new_graph_custom(context(), most_nodes, false);
    ggml_set_output(result);
    ggml_build_forward_expand(graph, result);
    return graph;
}

void Graph::allocate() {
    buffers_.emplace_back(ggml_backend_alloc_ctx_tensors(context(), cpu()));
}

ggml_status Graph::compute(ggml_backend_t backend, ggml_tensor* result) {
    allocate();
    ggml_backend_tensor_memset(result, 0xff, 0, ggml_nbytes(result));
    return ggml_backend_graph_compute(backend, leading_to(result));
}

ggml_backend_sched_ptr make_scheduler() {
    std::array backends{plugin().backend.get(), cpu()};
    return ggml_backend_sched_ptr(
        ggml_backend_sched_new(backends.data(), nullptr, backends.size(), most_nodes, false, true));
}

Values values_of(const ggml_tensor* tensor) {
    Values values(ggml_nelements(tensor));
    if (tensor->type == GGML_TYPE_F32 && ggml_is_contiguous(tensor)) {
        ggml_backend_tensor_get(tensor, values.data(), 0, ggml_nbytes(tensor));
        return values;
    }
    for (size_t i = 0; i < values.size(); ++i) {
        values[i] = ggml_get_f32_1d(tensor, static_cast<int>(i));
    }
    return values;
}

double normalised_error(const Values& expected, const Values& actual) {
    double difference = 0;
    double magnitude = 0;
    for (size_t i = 0; i < expected.size(); ++i) {
        const double value = expected[i];
        difference += (value - actual.at(i)) * (value - actual.at(i));
        magnitude += value * value;
    }
    return difference / magnitude;
}

bool agree(const Values& expected, const Values& actual, uint32_t mode) {
    if (expected.size() != actual.size()) {
        return false;
    }
    if ((mode & ~corners) == nearest) {
        const auto bytes = [](const Values& values) {
            return std::string_view(reinterpret_cast<const char*>(values.data()),
                                    values.size() * sizeof(float));
        };
        return bytes(expected) == bytes(actual);
    }
    return normalised_error(expected, actual) <= error_bound;
}

std::string text(const int64_t* ne) {
    std::string result;
    for (int axis = 0; axis < GGML_MAX_DIMS; ++axis) {
        result += (axis == 0 ? "[" : ", ") + std::to_string(ne[axis]);
    }
    return result + "]";
}

}  // namespace support
