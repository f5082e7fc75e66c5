#include "node.hpp"

#include <algorithm>

namespace clresample::ggml {
namespace {

clrs_type type_of(ggml_type type) {
    switch (type) {
        case GGML_TYPE_F32:
            return CLRS_F32;
        case GGML_TYPE_F16:
            return CLRS_F16;
        case GGML_TYPE_BF16:
            return CLRS_BF16;
        default:
            throw std::invalid_argument(std::string("the type is ") + ggml_type_name(type) +
                                        ", not f32, f16 or bf16");
    }
}

clrs_mode mode_of(const Node& node) {
    constexpr std::array<clrs_mode, 3> modes{CLRS_MODE_NEAREST, CLRS_MODE_LINEAR, CLRS_MODE_CUBIC};
    constexpr uint32_t flags = GGML_SCALE_FLAG_ALIGN_CORNERS | GGML_SCALE_FLAG_ANTIALIAS;
    if ((node.mode & ~flags) >= modes.size()) {
        throw std::invalid_argument("mode " + std::to_string(node.mode) +
                                    " has an unknown filter or flag");
    }
    return modes[node.filter()];
}

uint32_t flags_of(const Node& node) {
    return ((node.mode & GGML_SCALE_FLAG_ALIGN_CORNERS) != 0 ? CLRS_ALIGN_CORNERS : 0) |
           ((node.mode & GGML_SCALE_FLAG_ANTIALIAS) != 0 ? CLRS_ANTIALIAS : 0);
}

// ggml has four axes, so a volume comes without its batch.
Tensor batch_of_one(const Node::Layout& layout) {
    Tensor tensor = layout.tensor();
    std::copy_backward(tensor.shape, tensor.shape + tensor.rank, tensor.shape + tensor.rank + 1);
    std::copy_backward(tensor.strides, tensor.strides + tensor.rank,
                       tensor.strides + tensor.rank + 1);
    tensor.shape[0] = 1;
    ++tensor.rank;
    return tensor;
}

// Calls `use` with the arguments of `supports` and `plan`.
template <class Use>
auto with_request(const Node& node, const Use& use) {
    const clrs_mode mode = mode_of(node);
    const uint32_t flags = flags_of(node);
    if (node.kind == Node::Kind::upscale) {
        return use(Resize(CLRS_LIKE_GGML, mode, flags), node.source.tensor(), node.result.tensor());
    }
    if (node.kind == Node::Kind::interpolate_3d) {
        return use(Resize(CLRS_LIKE_TORCH, mode, flags, CLRS_AXES_3D), batch_of_one(node.source),
                   batch_of_one(node.result));
    }
    const Sample sample(CLRS_LIKE_TORCH, mode, node.padding, flags);
    if (node.grid.ne[0] == 3) {
        return use(sample, batch_of_one(node.source), batch_of_one(node.grid),
                   batch_of_one(node.result));
    }
    return use(sample, node.source.tensor(), node.grid.tensor(), node.result.tensor());
}

}  // namespace

Node::Layout Node::Layout::of(const ggml_tensor& tensor) {
    Layout layout{tensor.type};
    std::copy_n(tensor.ne, GGML_MAX_DIMS, layout.ne.begin());
    std::copy_n(tensor.nb, GGML_MAX_DIMS, layout.nb.begin());
    return layout;
}

Node::Layout Node::Layout::dense(ggml_type type, const std::array<int64_t, GGML_MAX_DIMS>& ne) {
    const Tensor tensor(type_of(type), {ne.rbegin(), ne.rend()});
    Layout layout{type, ne};
    std::copy_n(tensor.strides, GGML_MAX_DIMS, layout.nb.rbegin());
    return layout;
}

Tensor Node::Layout::tensor() const {
    return Tensor::ggml(type_of(type), ne.data(), nb.data());
}

void Node::require_support(plugins::PlanCache& plans) const {
    const Support support =
        with_request(*this, [&](const auto&... request) { return plans.supports(request...); });
    if (!support) {
        throw std::invalid_argument(support.reason);
    }
}

Plan Node::plan(plugins::PlanCache& plans) const {
    return with_request(*this, [&](const auto&... request) { return plans.plan(request...); });
}

}  // namespace clresample::ggml
