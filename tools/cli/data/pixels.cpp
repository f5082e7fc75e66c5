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

// What alpha is divided by before it multiplies a colour.
constexpr float alpha_unit(clrs_type type) {
    return type == CLRS_U8 ? 1 : 65535;
}

template <class Level, class Product>
Array times_alpha(const Array& pixels, std::size_t channel, clrs_type type) {
    constexpr auto unit = static_cast<Product>(alpha_unit(sizeof(Level) == 1 ? CLRS_U8 : CLRS_U16));
    const std::size_t channels = channels_of(pixels);
    Array plane = zeros(type, {pixels.shape[0], pixels.shape[1], 1});
    for (std::size_t i = 0, count = plane.count(); i < count; ++i) {
        const Product alpha = pixels.get<Level>((i + 1) * channels - 1);
        const Product value = pixels.get<Level>(i * channels + channel);
        plane.set(i,
                  channel + 1 == channels ? alpha : static_cast<Product>(value * (alpha / unit)));
    }
    return plane;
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

Array premultiplied(const Array& pixels, std::size_t channel) {
    return pixels.type == CLRS_U8
               ? times_alpha<std::uint8_t, std::uint16_t>(pixels, channel, CLRS_U16)
               : times_alpha<std::uint16_t, float>(pixels, channel, CLRS_F32);
}

float premultiplied(const std::vector<float>& pixel, std::size_t channel, clrs_type type) {
    return pixel[channel] * (channel + 1 == pixel.size() ? 1 : pixel.back() / alpha_unit(type));
}

void unpremultiply(Array& colour, const Array& alpha, clrs_type type) {
    const double opaque = full_scale(type);
    const double unit = alpha_unit(type);
    for (std::size_t i = 0, count = colour.count(); i < count; ++i) {
        // Alpha is not clamped yet: where a sharp filter overshoots, the colours overshoot with it.
        const auto coverage = alpha.get<float>(i);
        const double value = coverage > faintest_alpha ? colour.get<float>(i) * unit / coverage : 0;
        colour.set(i, static_cast<float>(std::clamp(value, 0.0, opaque)));
    }
}

void clamp_levels(Array& alpha, clrs_type type) {
    for (std::size_t i = 0, count = alpha.count(); i < count; ++i) {
        alpha.set(i, std::clamp(alpha.get<float>(i), 0.0F, full_scale(type)));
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

Array on_white(Array pixels) {
    const std::size_t colours = channels_of(pixels) - 1;
    const float white = full_scale(pixels.type);
    // In place: no level is written past the one that it is made from.
    for (std::size_t i = 0, count = pixels.count() / (colours + 1) * colours; i < count; ++i) {
        const std::size_t first = i / colours * (colours + 1);
        const float coverage = level(pixels, first + colours) / white;
        set_level(pixels, i, white + (level(pixels, first + i % colours) - white) * coverage);
    }
    --pixels.shape.back();
    pixels.bytes.resize(byte_count(pixels.type, pixels.shape));
    return pixels;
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
