#include "inputs.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace clresample::ort {
namespace {

template <class Result, class Stored>
std::vector<Result> values_of(const Input& input) {
    std::vector<Result> values(input.count());
    std::transform(static_cast<const Stored*>(input.data),
                   static_cast<const Stored*>(input.data) + values.size(), values.begin(),
                   [](Stored value) { return static_cast<Result>(value); });
    return values;
}

Input from_value(Ort::ConstValue value) {
    const Ort::TensorTypeAndShapeInfo info = value.GetTensorTypeAndShapeInfo();
    return {info.GetElementType(), info.GetShape(), value.GetTensorRawData()};
}

Input from_declaration(Ort::ConstValueInfo declared) {
    const Ort::ConstTypeInfo type = declared.TypeInfo();
    require(type != nullptr, "the type of " + declared.GetName() + " is not known");
    const Ort::ConstTensorTypeAndShapeInfo info = type.GetTensorTypeAndShapeInfo();
    return {info.GetElementType(), info.HasShape() ? std::optional(info.GetShape()) : std::nullopt};
}

}  // namespace

bool Input::has_lengths() const {
    return shape && std::all_of(shape->begin(), shape->end(), [](int64_t n) { return n >= 0; });
}

size_t Input::count() const {
    return std::accumulate(shape.value().begin(), shape.value().end(), size_t{1},
                           std::multiplies<>());
}

Input Input::typical(size_t rank) const {
    Shape lengths = shape.value_or(Shape(rank, -1));
    if (!lengths.empty() && lengths[0] < 0) {
        lengths[0] = 1;
    }
    double room = 1 << 20;
    int unknown = 0;
    for (const int64_t length : lengths) {
        room /= static_cast<double>(std::max<int64_t>(length, 1));
        unknown += length < 0 ? 1 : 0;
    }
    const int64_t guess = std::max(2LL, std::llround(std::pow(room, 1.0 / std::max(unknown, 1))));
    std::replace_if(
        lengths.begin(), lengths.end(), [](int64_t n) { return n < 0; }, guess);
    return {onnx_type, lengths};
}

clrs_type Input::type() const {
    static constexpr std::pair<ONNXTensorElementDataType, clrs_type> types[] = {
        {ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT, CLRS_F32},
        {ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT16, CLRS_F16},
        {ONNX_TENSOR_ELEMENT_DATA_TYPE_UINT8, CLRS_U8},
        {ONNX_TENSOR_ELEMENT_DATA_TYPE_INT8, CLRS_I8},
        {ONNX_TENSOR_ELEMENT_DATA_TYPE_INT32, CLRS_I32},
        {ONNX_TENSOR_ELEMENT_DATA_TYPE_INT64, CLRS_I64},
    };
    for (const auto& [theirs, ours] : types) {
        if (theirs == onnx_type) {
            return ours;
        }
    }
    throw Ort::Exception("ONNX element type " + std::to_string(onnx_type) + " is not supported",
                         ORT_NOT_IMPLEMENTED);
}

std::vector<double> Input::numbers() const {
    switch (onnx_type) {
        case ONNX_TENSOR_ELEMENT_DATA_TYPE_DOUBLE:
            return values_of<double, double>(*this);
        case ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT16: {
            const std::vector<float> widened = values_of<float, Ort::Float16_t>(*this);
            return {widened.begin(), widened.end()};
        }
        default:
            return values_of<double, float>(*this);
    }
}

Shape Input::integers() const {
    return values_of<int64_t, int64_t>(*this);
}

Inputs inputs_of(Ort::ConstNode node) {
    const std::vector<Ort::ConstValueInfo> declared = node.GetInputs();
    Inputs inputs;
    for (size_t k = 0; k < declared.size(); ++k) {
        if (declared[k] == nullptr) {
            continue;
        }
        Ort::ConstValue constant{nullptr};
        if (declared[k].IsConstantInitializer()) {
            Ort::ThrowOnError(declared[k].GetInitializer(constant));
        }
        inputs.at(k) = constant != nullptr ? from_value(constant) : from_declaration(declared[k]);
    }
    return inputs;
}

Inputs inputs_of(Ort::KernelContext run) {
    Inputs inputs;
    for (size_t k = 0; k < run.GetInputCount(); ++k) {
        if (const Ort::ConstValue value = run.GetInput(k); value != nullptr) {
            inputs.at(k) = from_value(value);
        }
    }
    return inputs;
}

}  // namespace clresample::ort
