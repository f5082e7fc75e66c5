#include "backend.hpp"

#include "custom_nodes.hpp"
#include "engine.hpp"
#include "host.hpp"
#include "private_abi.hpp"

#include <new>

namespace clresample::ggml {
namespace {

bool computes_nothing(const ggml_tensor& tensor) {
    return tensor.op == GGML_OP_NONE || tensor.op == GGML_OP_VIEW || tensor.op == GGML_OP_RESHAPE ||
           tensor.op == GGML_OP_PERMUTE || tensor.op == GGML_OP_TRANSPOSE;
}

std::optional<Node> node_of(const ggml_tensor& tensor) {
    if (tensor.op != GGML_OP_UPSCALE) {
        return custom_node_of(tensor);
    }
    return Node{Node::Kind::upscale,
                static_cast<uint32_t>(tensor.op_params[0]),
                CLRS_PADDING_ZEROS,
                *tensor.src[0],
                {},
                tensor};
}

// A view may start at any byte, but a kernel reads whole elements.
bool is_misaligned(const ggml_tensor& tensor) {
    return tensor.view_offs % ggml_type_size(tensor.type) != 0;
}

ggml_status compute_node(const ggml_tensor& tensor) noexcept {
    try {
        const std::optional<Node> node = node_of(tensor);
        if (!node) {
            throw std::invalid_argument(std::string("this backend cannot run ") +
                                        ggml_op_desc(&tensor));
        }
        Engine::instance()->run(*node);
        return GGML_STATUS_SUCCESS;
    } catch (const std::exception& error) {
        log(GGML_LOG_LEVEL_ERROR, ggml_get_name(&tensor), error.what());
        return GGML_STATUS_FAILED;
    }
}

ggml_status compute_graph(ggml_backend_t /*backend*/, ggml_cgraph* graph) noexcept {
    ggml_status status = GGML_STATUS_SUCCESS;
    for (int i = 0; i < ggml_graph_n_nodes(graph) && status == GGML_STATUS_SUCCESS; ++i) {
        const ggml_tensor& tensor = *ggml_graph_node(graph, i);
        const bool wanted = (tensor.flags & GGML_TENSOR_FLAG_COMPUTE) != 0;
        if (wanted && !computes_nothing(tensor) && !ggml_is_empty(&tensor)) {
            status = compute_node(tensor);
        }
    }
    return status;
}

}  // namespace

bool takes_node(ggml_backend_dev_t /*device*/, const ggml_tensor* tensor) noexcept {
    if (computes_nothing(*tensor)) {
        return true;
    }
    const std::optional<Node> node = node_of(*tensor);
    if (!node) {
        return false;
    }
    try {
        // A custom node stays here even so, where its failure can be a status.
        if (node->kind == Node::Kind::upscale && is_misaligned(*tensor->src[0])) {
            throw std::invalid_argument("its source starts inside an element");
        }
        Engine& engine = *Engine::instance();
        if (!engine.is_worth_taking(*node)) {
            return false;
        }
        engine.require_support(*node);
        return true;
    } catch (const std::exception& error) {
        log(GGML_LOG_LEVEL_DEBUG, "a node is left to another backend", error.what());
        return false;
    }
}

ggml_backend_t create_backend(ggml_backend_dev_t device, const char* /*parameters*/) noexcept {
    static ggml_guid guid{0x5d, 0xc1, 0x7e, 0x38, 0xa4, 0x0b, 0x4f, 0x92,
                          0xb6, 0x2e, 0xe9, 0x53, 0x17, 0x8c, 0xd0, 0x6a};
    BackendTable table{};
    table.name = [](ggml_backend_t) { return backend_name; };
    table.destroy = [](ggml_backend_t backend) { delete backend; };
    table.compute_graph = compute_graph;
    return new (std::nothrow) ggml_backend{&guid, table, device, nullptr};
}

}  // namespace clresample::ggml
