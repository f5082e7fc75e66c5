#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <numeric>
#include <utility>
#include <vector>

namespace reference {

using Shape = std::vector<int64_t>;
using Index = std::vector<int64_t>;

inline int64_t element_count(const Shape& shape) {
    return std::accumulate(shape.begin(), shape.end(), int64_t{1}, std::multiplies<>());
}

// Visits in array order.
template <class Visit>
void for_each_index(const Shape& shape, const Visit& visit) {
    Index index(shape.size());
    for (int64_t left = element_count(shape); left > 0; --left) {
        visit(std::as_const(index));
        for (size_t axis = shape.size(); axis-- > 0 && ++index[axis] == shape[axis];) {
            index[axis] = 0;
        }
    }
}

// How many elements come before `index` in array order.
inline int64_t position(const Shape& shape, const Index& index) {
    int64_t result = 0;
    for (size_t axis = 0; axis < shape.size(); ++axis) {
        result = result * shape[axis] + index[axis];
    }
    return result;
}

// Values that are worked out when they are asked for, so that a few of a huge tensor's cost little.
// It may remember its work, and so is for one thread at a time.
struct LazyArray {
    Shape shape;
    std::function<double(const Index&)> at;
};

// Dense float64 values in array order.
struct Array {
    Shape shape;
    std::vector<double> values;

    Array() = default;
    explicit Array(const Shape& lengths) : shape(lengths), values(element_count(lengths)) {}
    explicit Array(const LazyArray& lazy) : Array(lazy.shape) {
        auto value = values.begin();
        for_each_index(shape, [&](const Index& index) { *value++ = lazy.at(index); });
    }

    double& operator[](const Index& index) { return values[position(shape, index)]; }
    double operator[](const Index& index) const { return values[position(shape, index)]; }
};

inline LazyArray as_lazy(Array array) {
    Shape shape = array.shape;
    return {std::move(shape),
            [held = std::move(array)](const Index& index) { return held[index]; }};
}

// Each right answer lies between two values. NaN in them means that the answer is NaN.
struct Bounds {
    Array low;
    Array high;
};

}  // namespace reference
