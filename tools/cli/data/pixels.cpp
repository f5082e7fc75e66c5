#include "data/pixels.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace clresample::cli {
namespace {

// Below this share of one level of alpha, dividing by it would only magnify rounding errors.
constexpr float faintest_alpha = 1.0F / 256;

std::size_t channels_of(const Array& pixels) {
    return static_cast<std::size_t>(pixels.shape.back());
}

float level(const Array& pixels, std::size_t index) {
    return pixels.type == CLRS_U8 ? pixels.get<std::uint8_t>(index)
                                  : pixels.get<std::uint16_t>(index);
}

void set_level(Array& pixels, std::size_t index, float value) {
    if (pixels.type == CLRS_U8) {
        pixels.set(index, static_cast<std::uint8_t>(std::lround(value)));
    } else {
        pixels.set(index, static_cast<std::uint16_t>(std::lround(value)));
    }
}

void flip(Addressing& view, const Shape& shape, std::size_t axis) {
    view.origin += (shape[axis] - 1) * view.strides[axis];
    view.strides[axis] = -view.strides[axis];
}

}  // namespace

float full_scale(clrs_type type) {
    return type == CLRS_U8 ? 255 : 65535;
}

bool has_alpha(const Array& pixels) {
    return channels_of(pixels) == 2 || channels_of(pixels) == 4;
}

bool has_transparency(const Array& pixels) {
    if (!has_alpha(pixels)) {
        return false;
    }
    const std::size_t channels = channels_of(pixels);
    for (std::size_t alpha = channels - 1, count = pixels.count(); alpha < count;
         alpha += channels) {
        if (level(pixels, alpha) != full_scale(pixels.type)) {
            return true;
        }
    }
    return false;
}

void premultiply(Array& pixels, float opaque) {
    const std::size_t colours = channels_of(pixels) - 1;
    for (std::size_t first = 0, count = pixels.count(); first < count; first += colours + 1) {
        const float coverage = pixels.get<float>(first + colours) / opaque;
        for (std::size_t i = first; i < first + colours; ++i) {
            pixels.set(i, pixels.get<float>(i) * coverage);
        }
    }
}

void unpremultiply(Array& pixels, float opaque) {
    const std::size_t colours = channels_of(pixels) - 1;
    for (std::size_t first = 0, count = pixels.count(); first < count; first += colours + 1) {
        // Alpha is clamped last: where a sharp filter overshoots, the colours overshoot with it.
        const auto alpha = pixels.get<float>(first + colours);
        const float gain = alpha > faintest_alpha ? opaque / alpha : 0;
        for (std::size_t i = first; i < first + colours; ++i) {
            pixels.set(i, std::clamp(pixels.get<float>(i) * gain, 0.0F, opaque));
        }
        pixels.set(first + colours, std::clamp(alpha, 0.0F, opaque));
    }
}

Array with_depth(const Array& pixels, clrs_type type) {
    Array result = zeros(type, pixels.shape);
    const float gain = full_scale(type) / full_scale(pixels.type);
    for (std::size_t i = 0, count = pixels.count(); i < count; ++i) {
        set_level(result, i, level(pixels, i) * gain);
    }
    return result;
}

Array on_white(const Array& pixels) {
    const std::size_t colours = channels_of(pixels) - 1;
    const float white = full_scale(pixels.type);
    Array result = zeros(pixels.type, {pixels.shape[0], pixels.shape[1], pixels.shape[2] - 1});
    for (std::size_t i = 0, count = result.count(); i < count; ++i) {
        const std::size_t first = i / colours * (colours + 1);
        const float coverage = level(pixels, first + colours) / white;
        set_level(result, i, white + (level(pixels, first + i % colours) - white) * coverage);
    }
    return result;
}

Array upright(Array pixels, int orientation) {
    struct Turn {
        bool flip_rows, flip_columns, transpose;
    };
    constexpr int first_turned = 2;
    constexpr std::array<Turn, 7> turns{{{false, true, false},
                                         {true, true, false},
                                         {true, false, false},
                                         {false, false, true},
                                         {true, false, true},
                                         {true, true, true},
                                         {false, true, true}}};
    const auto index = static_cast<std::size_t>(orientation - first_turned);
    if (index >= turns.size()) {
        return pixels;
    }
    Shape shape = pixels.shape;
    Addressing view = dense_addressing(pixels.type, shape);
    if (turns[index].flip_rows) {
        flip(view, shape, 0);
    }
    if (turns[index].flip_columns) {
        flip(view, shape, 1);
    }
    if (turns[index].transpose) {
        std::swap(shape[0], shape[1]);
        std::swap(view.strides[0], view.strides[1]);
    }
    return rearranged(pixels, shape, view);
}

}  // namespace clresample::cli
