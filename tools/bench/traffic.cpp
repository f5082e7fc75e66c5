#include "bench/traffic.hpp"

#include "reference/frames.hpp"
#include "reference/resize.hpp"
#include "reference/warps.hpp"

#include <algorithm>
#include <cmath>

namespace clresample::bench {
namespace {

constexpr std::int64_t sector_bytes = 32;

// Batch items are alike but for their random points, and this many points even those out.
constexpr std::int64_t enough_points = 1 << 14;

std::int64_t element_bytes(const Tensor& tensor) {
    if (tensor.pixel_format != CLRS_PIXELS_NONE) {
        return static_cast<std::int64_t>(tensor.extent().bytes);
    }
    return element_count(tensor) * static_cast<std::int64_t>(clrs_type_size(tensor.type));
}

// Which pixels of the first few batch items are read, as an upright tensor of one channel.
struct Pixels {
    Shape shape;
    std::vector<bool> read;

    Pixels(const Workload& workload, std::int64_t items) : shape(upright_input(workload)) {
        shape[0] = std::min(items, shape[0]);
        shape[1] = 1;
        read.resize(reference::element_count(shape));
    }

    // From `low` to `high` on every axis, as far as that lies in the source.
    void mark(const Index& low, const Index& high) {
        Shape sides(shape.size());
        for (std::size_t k = 0; k < shape.size(); ++k) {
            sides[k] = std::clamp<std::int64_t>(high[k] + 1, 0, shape[k]) -
                       std::clamp<std::int64_t>(low[k], 0, shape[k]);
        }
        reference::for_each_index(sides, [&](const Index& within) {
            std::int64_t position = 0;
            for (std::size_t k = 0; k < shape.size(); ++k) {
                position = position * shape[k] + std::max<std::int64_t>(low[k], 0) + within[k];
            }
            read[position] = true;
        });
    }
};

Pixels read_by_resize(const Workload& workload) {
    Pixels pixels(workload, 1);
    Shape destination = workload.output;
    destination.insert(destination.begin(), {1, 1});
    std::vector<std::vector<bool>> read;
    for (const reference::Axis& axis : reference::axes_of(describe_resize(workload), pixels.shape,
                                                          workload.source_type, destination)) {
        read.emplace_back(axis.in);
        for (std::int64_t i = 0; i < axis.out; ++i) {
            for (const auto& [index, weight] : reference::taps(axis, i)) {
                read.back()[index] = read.back()[index] || weight != 0;
            }
        }
    }
    auto pixel = pixels.read.begin();
    reference::for_each_index(pixels.shape, [&](const Index& index) {
        *pixel++ = std::equal(index.begin(), index.end(), read.begin(),
                              [](std::int64_t i, const auto& along) { return along[i]; });
    });
    return pixels;
}

Pixels read_by_boxes(const Workload& workload, const reference::LazyArray& boxes) {
    Pixels pixels(workload, workload.input[0]);
    for (std::int64_t k = 0; k < workload.regions; ++k) {
        const auto at = [&](int column) {
            return static_cast<std::int64_t>(boxes.at({k, column}));
        };
        pixels.mark({at(0), 0, at(2), at(1)}, {at(0), 0, at(4), at(3)});
    }
    return pixels;
}

// Padding reads only pixels near the edges, and antialiasing only more, so both are left out.
Pixels read_by_points(const Workload& workload, const reference::LazyArray& coordinates) {
    const Shape destination = shape_of(destination_tensor(workload));
    Shape points = destination;
    points[1] = 1;
    Pixels pixels(workload, 1 + enough_points / reference::element_count(workload.output));
    points[0] = workload.has_regions() ? points[0] : pixels.shape[0];
    const Sample sample = describe_sample(workload);
    const int taps = workload.mode == CLRS_MODE_CUBIC    ? 4
                     : workload.mode == CLRS_MODE_LINEAR ? 2
                                                         : 1;
    Index low(points.size());
    Index high(points.size());
    reference::for_each_index(points, [&](const Index& pixel) {
        low[0] = high[0] = workload.input[0] == 1 ? 0 : pixel[0];
        std::size_t axis = first_spatial_axis;
        for (const reference::Coordinate& at :
             reference::source_point(sample, coordinates, workload.input, destination, pixel)) {
            low[axis] = std::lround(std::floor(at.value + 1 - taps / 2.0));
            high[axis] = low[axis] + taps - 1;
            ++axis;
        }
        pixels.mark(low, high);
    });
    return pixels;
}

// The sectors of one channel stand for those of all.
double share_of_sectors(const Tensor& source, const Inputs& inputs, const Pixels& pixels) {
    const Addressing addressing(source);
    const auto size = static_cast<std::int64_t>(clrs_type_size(source.type));
    std::vector<bool> used(source.extent().bytes / sector_bytes + 1);
    std::vector<bool> read(used.size());
    auto is_read = pixels.read.begin();
    const auto visit = [&](std::int64_t byte) {
        used[byte / sector_bytes] = true;
        read[byte / sector_bytes] = read[byte / sector_bytes] || *is_read;
    };
    reference::for_each_index(pixels.shape, [&](const Index& upright) {
        const Index at = inputs.stored_index(upright);
        if (source.pixel_format == CLRS_PIXELS_NONE) {
            visit(addressing.position(at) * size);
        } else {
            for (int plane = 0; plane < 3; ++plane) {
                visit(reference::sample_position(source, plane, at[0], at[2], at[3]));
            }
        }
        ++is_read;
    });
    return static_cast<double>(std::count(read.begin(), read.end(), true)) /
           static_cast<double>(std::count(used.begin(), used.end(), true));
}

}  // namespace

std::int64_t bytes_moved(const Workload& workload, const Inputs& inputs) {
    const Pixels pixels = workload.operation == Operation::resize ? read_by_resize(workload)
                          : workload.operation == Operation::roi_align
                              ? read_by_boxes(workload, inputs.coordinates())
                              : read_by_points(workload, inputs.coordinates());
    const Tensor source = source_tensor(workload);
    const bool reads_all = std::count(pixels.read.begin(), pixels.read.end(), false) == 0;
    const double share = reads_all ? 1 : share_of_sectors(source, inputs, pixels);
    const auto coordinates = coordinates_tensor(workload);
    return std::llround(share * static_cast<double>(element_bytes(source))) +
           element_bytes(destination_tensor(workload)) +
           (coordinates ? element_bytes(*coordinates) : 0);
}

}  // namespace clresample::bench
