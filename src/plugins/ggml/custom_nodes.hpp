// Operators that ggml lacks, as GGML_OP_CUSTOM nodes. ggml-clresample.h declares their builders.
#pragma once

#include "node.hpp"

#include <optional>

namespace clresample::ggml {

// Empty unless one of those builders made `tensor`.
std::optional<Node> custom_node_of(const ggml_tensor& tensor);

}  // namespace clresample::ggml
