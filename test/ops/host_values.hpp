// Running on host memory, for tests that compare one result with another.
#pragma once

#include "ops/cases.hpp"

namespace cases {

using Bytes = std::vector<uint8_t>;
using Values = std::vector<double>;

// Of a dense destination whose elements are of the type `Element`.
template <class Element>
Values result_of(const clresample::Plan& plan, const clresample::Tensor& destination,
                 clresample::HostBindings bindings) {
    std::vector<Element> result(destination.extent().bytes / sizeof(Element));
    bindings.destination = result.data();
    bindings.destination_bytes = result.size() * sizeof(Element);
    plan.run(bindings);
    return {result.begin(), result.end()};
}

template <class Element, class Source>
Values resized(const clrs_resize& resize, const clrs_tensor& source,
               const std::vector<Source>& data, const clresample::Tensor& destination) {
    return result_of<Element>(runtime().plan(resize, source, destination), destination,
                              {data.data(), data.size() * sizeof(Source), nullptr, 0});
}

// The picture, turned clockwise and then mirrored.
inline Operand upright_operand(const Form& form, Shape shape, Values values, int rotation,
                               bool mirror) {
    const auto rearrange = [&](int64_t height, int64_t width, const auto& position) {
        Values moved;
        for (int64_t plane = 0; plane < shape[0] * shape[1]; ++plane) {
            for (int64_t i = 0; i < height * width; ++i) {
                moved.push_back(values[plane * height * width + position(i / width, i % width)]);
            }
        }
        values = moved;
        shape = {shape[0], shape[1], height, width};
    };
    for (; rotation > 0; rotation -= 90) {
        rearrange(shape[3], shape[2],
                  [&](int64_t y, int64_t x) { return (shape[2] - 1 - x) * shape[3] + y; });
    }
    if (mirror) {
        rearrange(shape[2], shape[3],
                  [&](int64_t y, int64_t x) { return y * shape[3] + shape[3] - 1 - x; });
    }
    return {form, shape, values};
}

}  // namespace cases
