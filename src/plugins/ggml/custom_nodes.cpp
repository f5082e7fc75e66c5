#include "custom_nodes.hpp"

#include "engine.hpp"
#include "ggml-clresample.h"
#include "host.hpp"
#include "private_abi.hpp"

#include <algorithm>
#include <cstring>

namespace clresample::ggml {
namespace {

// A node's options are the bits of its user pointer, since ggml never says when a node is freed.
constexpr unsigned padding_shift = 16;

void* pack_options(const Node& node) {
    const uintptr_t bits = node.mode | (static_cast<uintptr_t>(node.padding) << padding_shift);
    return reinterpret_cast<void*>(bits);  // NOLINT(performance-no-int-to-ptr)
}

Node unpack(const ggml_tensor& tensor, const void* options) {
    const auto bits = static_cast<uint32_t>(reinterpret_cast<uintptr_t>(options));
    const ggml_tensor* grid = tensor.src[1];
    return {grid != nullptr ? Node::Kind::grid_sample : Node::Kind::interpolate_3d,
            bits & ((1U << padding_shift) - 1),
            static_cast<clrs_padding>(bits >> padding_shift),
            *tensor.src[0],
            grid != nullptr ? *grid : ggml_tensor{},
            tensor};
}

// How the CPU backend runs a node. It takes no status back, so a failure leaves NaN: all bits set.
void compute(ggml_tensor* tensor, int thread, int /*thread_count*/, void* options) noexcept {
    if (thread != 0) {
        return;
    }
    try {
        Engine::instance()->run(unpack(*tensor, options));
    } catch (const std::exception& error) {
        log(GGML_LOG_LEVEL_ERROR, ggml_get_name(tensor), error.what());
        std::memset(tensor->data, 0xff, ggml_nbytes(tensor));
    }
}

// The node is checked before ggml sees it, because ggml aborts on what it dislikes.
template <class Describe>
ggml_tensor* add_node(const char* builder, ggml_context* context,
                      std::initializer_list<ggml_tensor*> inputs, const Describe& describe) {
    try {
        Engine* engine = Engine::instance();
        if (engine == nullptr) {
            throw std::runtime_error("the backend is not loaded");
        }
        if (context == nullptr || std::count(inputs.begin(), inputs.end(), nullptr) != 0) {
            throw std::invalid_argument("the context or a tensor is NULL");
        }
        const Node node = describe();
        engine->require_support(node);
        const auto [ne0, ne1, ne2, ne3] = node.result.ne;
        std::vector<ggml_tensor*> sources(inputs);
        return ggml_custom_4d(context, node.result.type, ne0, ne1, ne2, ne3, sources.data(),
                              static_cast<int>(sources.size()), compute, 1, pack_options(node));
    } catch (const std::exception& error) {
        log(GGML_LOG_LEVEL_ERROR, builder, error.what());
        return nullptr;
    }
}

ggml_tensor sampled(const ggml_tensor& source, const ggml_tensor& grid) {
    if (grid.ne[0] != 2 && grid.ne[0] != 3) {
        throw std::invalid_argument("the grid's ne[0] is " + std::to_string(grid.ne[0]) +
                                    ", not 2 (x, y) or 3 (x, y, z)");
    }
    const int64_t ne2 = grid.ne[0] == 3 ? grid.ne[3] : source.ne[2];
    return dense_tensor(source.type, {grid.ne[1], grid.ne[2], ne2, source.ne[3]});
}

}  // namespace

std::optional<Node> custom_node_of(const ggml_tensor& tensor) {
    CustomParameters parameters{};
    std::memcpy(&parameters, tensor.op_params, sizeof parameters);
    if (tensor.op != GGML_OP_CUSTOM || parameters.function != compute) {
        return std::nullopt;
    }
    return unpack(tensor, parameters.user);
}

}  // namespace clresample::ggml

using namespace clresample::ggml;

ggml_tensor* ggml_clresample_grid_sample(ggml_context* context, ggml_tensor* source,
                                         ggml_tensor* grid, uint32_t mode,
                                         ggml_clresample_padding padding) {
    return add_node(__func__, context, {source, grid}, [&] {
        return Node{Node::Kind::grid_sample, mode, padding, *source, *grid,
                    sampled(*source, *grid)};
    });
}

ggml_tensor* ggml_clresample_interpolate_3d(ggml_context* context, ggml_tensor* source,
                                            int64_t width, int64_t height, int64_t depth,
                                            uint32_t mode) {
    return add_node(__func__, context, {source}, [&] {
        const ggml_tensor result =
            dense_tensor(source->type, {width, height, depth, source->ne[3]});
        return Node{Node::Kind::interpolate_3d, mode, CLRS_PADDING_ZEROS, *source, {}, result};
    });
}
