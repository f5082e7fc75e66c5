#include "commands/alpha.hpp"

#include "data/pixels.hpp"

#include <algorithm>

namespace clresample::cli {
namespace {

constexpr int row_axis = first_spatial_axis;
constexpr int column_axis = first_spatial_axis + 1;

// Each band goes over the whole picture again, so there are few, and none for a small result.
constexpr std::int64_t most_bands = 6;
constexpr std::int64_t fewest_band_pixels = 1 << 22;

std::int64_t band_height(const Shape& shape) {
    return 1 + std::max(shape[row_axis] / most_bands,
                        fewest_band_pixels / std::max<std::int64_t>(shape[column_axis], 1));
}

// Normalises channel `c` of the output, and rounds it to the output's type.
HostTensor finish(Executor& executor, const HostTensor& straight, const Channels& channels,
                  std::int64_t c, clrs_type type) {
    const auto only = [c](const std::vector<float>& values) {
        return values.empty() ? values : std::vector<float>{values[c]};
    };
    const Channels one{{}, {}, only(channels.mean), only(channels.deviation)};
    Resize conversion(CLRS_LIKE_EXACT, CLRS_MODE_NEAREST);
    one.apply_to(conversion);
    return executor.resize(conversion, straight, {type, straight.shape(), straight.layout()});
}

void store(const Array& band, std::int64_t channel, std::int64_t first_row, HostTensor& result) {
    const Tensor whole = result.description();
    const std::int64_t size = about(band.type).size;
    const std::int64_t step = whole.strides[column_axis];
    const std::int64_t batch = whole.shape[batch_axis];
    auto from = band.bytes.begin();
    for (std::int64_t item = 0; item < batch; ++item) {
        unsigned char* place = result.array.bytes.data() + item * whole.strides[batch_axis] +
                               channel * whole.strides[channel_axis] +
                               first_row * whole.strides[row_axis];
        const auto end = from + static_cast<std::int64_t>(band.bytes.size()) / batch;
        for (; from != end; from += size, place += step) {
            std::copy_n(from, size, place);
        }
    }
}

}  // namespace

HostTensor sample_premultiplied(Executor& executor, const Array& picture, const Target& target,
                                const Channels& channels, const AlphaSampling& sampling) {
    executor.check_fits(target);
    HostTensor result(target.type, target.shape, target.layout);
    const std::int64_t alpha_channel = picture.shape.back() - 1;
    const std::int64_t rows = target.shape[row_axis];
    const std::int64_t height = sampling.takes_bands ? band_height(target.shape) : rows;
    for (std::int64_t row = 0; row < rows; row += height) {
        const Target band{
            CLRS_F32,
            {target.shape[batch_axis], 1, std::min(height, rows - row), target.shape[column_axis]},
            nhwc};
        const auto sample = [&](std::int64_t channel) {
            const float fill =
                sampling.fill.empty() ? 0 : premultiplied(sampling.fill, channel, picture.type);
            return sampling.sample({premultiplied(picture, channel), hwc}, fill, band, row);
        };
        const HostTensor alpha = sample(alpha_channel);
        for (std::int64_t c = 0; c < target.shape[channel_axis]; ++c) {
            const std::int64_t channel = channels.order.empty() ? c : channels.order[c];
            HostTensor plane = channel == alpha_channel ? alpha : sample(channel);
            if (channel == alpha_channel) {
                clamp_levels(plane.array, picture.type);
            } else {
                unpremultiply(plane.array, alpha.array, picture.type);
            }
            store(finish(executor, plane, channels, c, target.type).array, c, row, result);
        }
    }
    return result;
}

}  // namespace clresample::cli
