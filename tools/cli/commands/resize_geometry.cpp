#include "commands/resize_geometry.hpp"

#include "messages.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace clresample::cli {
namespace {

// What the options' lists say of one axis.
struct AxisRequest {
    std::int64_t length = 0;
    double scale = 1;
    Range crop;
    std::pair<double, double> roi{0, 1};
};

// By the library's axis.
using AxisRequests = std::map<int, AxisRequest>;

std::int64_t upright_length(int rotation, const Job& job, int axis) {
    Shape shape = job.source.shape();
    if (rotation % 180 != 0) {
        std::swap(shape.back(), shape[shape.size() - 2]);
    }
    return shape[axis];
}

std::vector<int> named_axes(const Shape& numbers, const std::vector<int>& array_axes,
                            const Job& job) {
    const auto rank = static_cast<std::int64_t>(array_axes.size());
    std::vector<int> axes;
    for (const std::int64_t number : numbers) {
        if (number < -rank || number >= rank) {
            fail("--axes names axis ", number, ", but ", job.source_text());
        }
        const int axis = array_axes[(number + rank) % rank];
        if (std::find(axes.begin(), axes.end(), axis) != axes.end()) {
            fail("--axes names axis ", number, " twice");
        }
        axes.push_back(axis);
    }
    return axes;
}

// The library's axis for each item of --shape, --scale, --crop and --roi.
std::vector<int> listed_axes(const ResizeOptions& options, const Job& job) {
    std::vector<int> array_axes = library_axes(job.source.layout(), job.source.spatial_rank());
    if (!options.axes.empty()) {
        return named_axes(options.axes, array_axes, job);
    }
    const std::size_t count = std::max(options.scales.size(), options.lengths.shape.size());
    if (count == array_axes.size() && !job.picture) {
        return array_axes;
    }
    return library_axes(hw, job.source.spatial_rank());
}

void check_counts(const ResizeOptions& options, std::size_t axis_count, const Job& job) {
    const auto check = [&](const char* flag, std::size_t count, std::size_t needed) {
        if (count != 0 && count != needed) {
            const bool may_lack_batch = !job.picture && options.axes.empty() && count > needed;
            fail(flag, " has ", count, " values but needs ", needed, ": ", job.source_text(),
                 may_lack_batch ? "; if it has no batch axis, give --layout chw, hwc or hw" : "");
        }
    };
    check(options.lengths.flag(), options.lengths.given().size(), axis_count);
    if (options.scales.size() > 1) {
        check("--scale", options.scales.size(), axis_count);
    }
    check("--crop", options.crop.size(), axis_count);
    check("--roi", options.roi.size(), 2 * axis_count);
}

AxisRequest request_at(const ResizeOptions& options, std::size_t item) {
    AxisRequest request;
    if (!options.lengths.given().empty()) {
        request.length = options.lengths.given()[item];
    } else if (!options.scales.empty()) {
        request.scale = options.scales[options.scales.size() == 1 ? 0 : item];
    }
    if (!options.crop.empty()) {
        request.crop = options.crop[item];
    }
    if (!options.roi.empty()) {
        request.roi = {options.roi[item], options.roi[options.roi.size() / 2 + item]};
    }
    return request;
}

bool changes_nothing(const AxisRequest& request, std::int64_t length) {
    const AxisRequest plain;
    return (request.length == plain.length || request.length == length) &&
           request.scale == plain.scale && request.crop.start == 0 && !request.crop.end &&
           request.roi == plain.roi;
}

AxisRequests axis_requests(const ResizeOptions& options, const Job& job) {
    const std::vector<int> axes = listed_axes(options, job);
    check_counts(options, axes.size(), job);
    // A list that covers N and C just to leave them alone, as ONNX's do, must not filter them.
    const bool skip_idle = options.axes.empty() && options.fit != CLRS_FIT_NOT_LARGER &&
                           options.fit != CLRS_FIT_NOT_SMALLER;
    AxisRequests requests;
    for (std::size_t item = 0; item < axes.size(); ++item) {
        const int axis = axes[item];
        const AxisRequest request = request_at(options, item);
        if (!skip_idle || axis >= first_spatial_axis ||
            !changes_nothing(request, job.source.shape()[axis])) {
            requests[axis] = request;
        }
    }
    if (job.picture && requests.count(channel_axis) != 0) {
        fail("--axes names the channels of a picture, which cannot be resized");
    }
    return requests;
}

bool aligns_corners(const ResizeOptions& options) {
    return options.filter.align_corners || options.coords == CLRS_MAP_CORNERS;
}

Resize preset(const ResizeOptions& options, bool picture, std::uint32_t axes) {
    const FilterOptions& filter = options.filter;
    std::uint32_t flags = 0;
    if (aligns_corners(options)) {
        flags |= CLRS_ALIGN_CORNERS;
    }
    if (options.antialias || (picture && !filter.like && !filter.mode)) {
        flags |= CLRS_ANTIALIAS;
    }
    if (filter.like == CLRS_LIKE_GGML && filter.blends() && (axes & CLRS_AXES_3D) != 0) {
        axes &= CLRS_AXES_3D;  // its preset scales the batch and the channels by nearest
    }
    Resize resize(filter.like.value_or(CLRS_LIKE_EXACT), filter.mode.value_or(CLRS_MODE_LINEAR),
                  flags, axes);
    resize.cubic_coefficient = filter.cubic_coefficient.value_or(resize.cubic_coefficient);
    resize.lanczos_lobes = options.lobes.value_or(resize.lanczos_lobes);
    if (options.exclude_outside) {
        resize.edge = CLRS_EDGE_RENORMALIZE;
    }
    return resize;
}

void set_map(Resize& resize, int axis, const AxisRequest& request, const ResizeOptions& options) {
    resize.rounding[axis] = options.rounding.value_or(resize.rounding[axis]);
    if (aligns_corners(options)) {
        return;  // each framework aligns them its own way, which the preset knows
    }
    if (options.pixel_offset) {
        resize.map[axis] = CLRS_MAP_PIXEL_OFFSET;
        resize.offset[axis] = *options.pixel_offset;
    } else if (!options.roi.empty() || options.coords == CLRS_MAP_CROP) {
        resize.map[axis] = CLRS_MAP_CROP;
        resize.roi_start[axis] = request.roi.first;
        resize.roi_end[axis] = request.roi.second;
    } else if (options.coords) {
        resize.map[axis] = *options.coords;
    }
}

void set_crop(Resize& resize, int axis, const Range& crop, const Job& job) {
    const std::int64_t length = upright_length(resize.rotation, job, axis);
    const std::int64_t end = crop.end.value_or(length);
    if (end > length || (crop.start > 0 && crop.start >= length)) {
        fail("--crop ", crop.start, ":", end, " leaves an axis of length ", length, ": ",
             job.source_text());
    }
    resize.source_start[axis] = crop.start;
    resize.source_length[axis] = crop.end ? end - crop.start : 0;
}

// After the crop, which the box lies in.
void set_box(Resize& resize, const AxisRequests& requests, const ResizeOptions& options,
             const Job& job) {
    if (requests.size() != 2) {
        fail("--box resizes two axes, not ", requests.size(), ": ", job.source_text());
    }
    const std::vector<double>& box = options.box;
    std::size_t item = 2;
    for (const auto& [axis, request] : requests) {
        --item;
        const std::int64_t length =
            request.crop.end.value_or(upright_length(resize.rotation, job, axis)) -
            request.crop.start;
        if (box[item] < 0 || box[item + 2] < box[item] ||
            static_cast<float>(box[item + 2]) > static_cast<float>(length)) {
            fail("--box has ", item == 0 ? "x" : "y", " from ", box[item], " to ", box[item + 2],
                 ", but it must run forwards within 0 to ", length, ": ", job.source_text());
        }
        resize.map[axis] = CLRS_MAP_BOX;
        resize.rounding[axis] = options.rounding.value_or(CLRS_ROUND_HALF_UP);
        resize.roi_start[axis] = box[item];
        resize.roi_end[axis] = box[item + 2];
    }
}

Geometry model_geometry(const ResizeOptions& options, const Shape& lengths, const Job& job) {
    if (lengths.size() != 2) {
        fail("--geometry and --shortest-edge resize two axes, not ", lengths.size(), ": ",
             job.source_text());
    }
    const GeometryOptions& given = options.geometry;
    return Geometry(given.rules.value_or(CLRS_GEOMETRY_TORCHVISION), options.fit, lengths[0],
                    lengths[1])
        .with_edges(given.shortest_edge, given.longest_edge)
        .with_multiple(given.multiple)
        .with_pixels(given.min_pixels, given.max_pixels);
}

}  // namespace

ResizeGeometry describe_geometry(const ResizeOptions& options, const Job& job) {
    const AxisRequests requests = axis_requests(options, job);
    std::uint32_t axes = 0;
    for (const auto& entry : requests) {
        axes |= 1U << entry.first;
    }
    if (options.rotation != 0 && job.source.spatial_rank() < 2) {
        fail("--rotate needs two spatial axes: ", job.source_text());
    }
    Resize resize = preset(options, job.picture, axes);
    resize.rotation = options.rotation;
    resize.mirror = options.mirror ? 1 : 0;
    Shape lengths;
    std::vector<double> scales;
    for (const auto& [axis, request] : requests) {
        set_map(resize, axis, request, options);
        set_crop(resize, axis, request.crop, job);
        lengths.push_back(request.length);
        scales.push_back(request.scale);
    }
    if (!options.box.empty()) {
        set_box(resize, requests, options, job);
    }
    const Tensor source = job.source.description();
    Shape shape;
    if (options.geometry.given()) {
        shape = resize.to_geometry(source, axes, model_geometry(options, lengths, job));
    } else if (!options.lengths.given().empty()) {
        shape = resize.to_sizes(source, axes, lengths, options.fit);
    } else {
        shape = resize.by_scales(source, axes, scales);
    }
    return {resize, std::move(shape)};
}

}  // namespace clresample::cli
