#pragma once

#include "host.hpp"

#include <optional>
#include <vector>

namespace clresample::ort {

// An input of a node. Before a run, its rank, its lengths (-1) and its values may be unknown.
struct Input {
    ONNXTensorElementDataType onnx_type = ONNX_TENSOR_ELEMENT_DATA_TYPE_UNDEFINED;
    std::optional<Shape> shape = Shape{0};  // an input that is left out counts as empty
    const void* data = nullptr;

    [[nodiscard]] bool has_lengths() const;
    [[nodiscard]] bool has_values() const { return has_lengths() && (empty() || data != nullptr); }
    [[nodiscard]] bool empty() const { return count() == 0; }
    [[nodiscard]] size_t count() const;

    // With its lengths guessed, and `rank` if that is unknown too: a batch of 1, and other lengths
    // that make about a million elements, as in a picture or a large feature map.
    [[nodiscard]] Input typical(size_t rank) const;

    [[nodiscard]] clrs_type type() const;
    [[nodiscard]] Tensor tensor() const { return {type(), shape.value()}; }
    [[nodiscard]] std::vector<double> numbers() const;
    [[nodiscard]] Shape integers() const;
};

// By position, padded to the most that any of the operators takes.
using Inputs = std::array<Input, 4>;

Inputs inputs_of(Ort::ConstNode node);
Inputs inputs_of(Ort::KernelContext run);

}  // namespace clresample::ort
