#include "node.hpp"

#include <clresample/ggml.h>

#include <algorithm>

namespace clresample::ggml {
namespace {

clrs_tensor tensor_of(const ggml_tensor& theirs) {
    clrs_tensor tensor{};
    detail::call(clrs_ggml_tensor, &theirs, &tensor);
    return tensor;
}

// ggml has four axes, so a volume comes without its batch.
clrs_tensor batch_of_one(const ggml_tensor& theirs) {
    clrs_tensor tensor = tensor_of(theirs);
    std::copy_backward(tensor.shape, tensor.shape + tensor.rank, tensor.shape + tensor.rank + 1);
    std::copy_backward(tensor.strides, tensor.strides + tensor.rank,
                       tensor.strides + tensor.rank + 1);
    tensor.shape[0] = 1;
    ++tensor.rank;
    return tensor;
}

// Calls `use` with the settings and the tensors.
template <class Use>
auto with_request(const Node& node, const Use& use) {
    if (node.kind == Node::Kind::upscale) {
        clrs_resize resize{};
        clrs_tensor source{};
        clrs_tensor destination{};
        detail::call(clrs_ggml_upscale, &node.result, &resize, &source, &destination);
        return use(resize, source, destination);
    }
    clrs_mode mode{};
    uint32_t flags = 0;
    detail::call(clrs_ggml_mode, node.mode, &mode, &flags);
    if (node.kind == Node::Kind::interpolate_3d) {
        return use(Resize(CLRS_LIKE_TORCH, mode, flags, CLRS_AXES_3D), batch_of_one(node.source),
                   batch_of_one(node.result));
    }
    const auto describe = node.grid.ne[0] == 3 ? batch_of_one : tensor_of;
    return use(Sample(CLRS_LIKE_TORCH, mode, node.padding, flags), describe(node.source),
               describe(node.grid), describe(node.result));
}

}  // namespace

ggml_tensor dense_tensor(ggml_type type, const std::array<int64_t, GGML_MAX_DIMS>& ne) {
    ggml_tensor theirs{};
    theirs.type = type;
    const Tensor dense(tensor_of(theirs).type, {ne.rbegin(), ne.rend()});
    std::copy(ne.begin(), ne.end(), theirs.ne);
    std::reverse_copy(dense.strides, dense.strides + GGML_MAX_DIMS, theirs.nb);
    return theirs;
}

void Node::require_support(const Runtime& runtime) const {
    const Support support =
        with_request(*this, [&](const auto&... request) { return runtime.supports(request...); });
    if (!support) {
        throw std::invalid_argument(support.reason);
    }
}

void Node::run(const Runtime& runtime, clrs_compile compile) const {
    const HostBindings bindings(source.data, ggml_nbytes(&source), result.data,
                                ggml_nbytes(&result), grid.data, ggml_nbytes(&grid));
    with_request(*this, [&](auto settings, const auto&... tensors) {
        settings.compile = compile;
        runtime.run(settings, tensors..., bindings);
    });
}

}  // namespace clresample::ggml
