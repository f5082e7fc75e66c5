// Relates the axes of a file to the library's N, C, [D,] H, W.
#pragma once

#include "data/array.hpp"

#include <optional>
#include <string>
#include <vector>

namespace clresample::cli {

// Which axes an array has besides the spatial ones. One that it lacks has length 1.
struct Layout {
    bool batch = true;
    bool channels = true;
    bool channels_last = false;
};

inline constexpr Layout nchw{true, true, false};
inline constexpr Layout nhwc{true, true, true};
inline constexpr Layout chw{false, true, false};
inline constexpr Layout hwc{false, true, true};
inline constexpr Layout hw{false, false, false};

inline constexpr int batch_axis = 0;
inline constexpr int channel_axis = 1;
inline constexpr int first_spatial_axis = 2;

// The library's axis for each axis of the array.
std::vector<int> library_axes(Layout layout, int spatial_rank);

class HostTensor {
public:
    // Refuses an array that is not left with one to three spatial axes.
    HostTensor(Array values, Layout layout);
    // Zeros. `shape` is in the library's order.
    HostTensor(clrs_type type, const Shape& shape, Layout layout);

    [[nodiscard]] Layout layout() const { return layout_; }
    [[nodiscard]] int spatial_rank() const;
    [[nodiscard]] Shape shape() const;
    [[nodiscard]] Tensor description() const;
    // Such as "(1, 3, 8, 8) as N,C,H,W".
    [[nodiscard]] std::string axes_text() const;

    Array array;
    // If set, `array` has the shape of an RGB picture, but the bytes of this YUV frame.
    std::optional<Tensor> frame;

private:
    Layout layout_;
};

Tensor dense_tensor(clrs_type type, const Shape& shape, Layout layout);

// The shape of the array that holds a tensor. Refuses a layout that would lose an axis.
Shape array_shape(const Shape& shape, Layout layout);

}  // namespace clresample::cli
