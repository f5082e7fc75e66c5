#include "arguments/conflicts.hpp"

#include "files/formats.hpp"
#include "messages.hpp"

#include <algorithm>
#include <initializer_list>

namespace clresample::cli {
namespace {

void refuse_if(bool conflict, const char* message) {
    if (conflict) {
        fail_usage(message);
    }
}

std::ptrdiff_t how_many(std::initializer_list<bool> given) {
    return std::count(given.begin(), given.end(), true);
}

void check_frame(const FrameOptions& frame) {
    refuse_if(frame.format.has_value() == frame.size.empty(),
              "--pixel-format and --frame-size go together");
    refuse_if(frame.row_stride != 0 && !frame.format, "--row-stride needs --pixel-format");
    refuse_if((frame.matrix || frame.full_range || frame.arithmetic) &&
                  frame.format.value_or(CLRS_PIXELS_RGBA) >= CLRS_PIXELS_RGBA,
              "--matrix, --range and --yuv-like need a YUV --pixel-format");
}

void check_shared(const FileOptions& files, const FilterOptions& filter) {
    check_frame(files.frame);
    const Format format = output_format(files.output);
    refuse_if(files.quality && format != Format::jpeg, "--quality needs a JPEG output");
    refuse_if(files.out_layout && format != Format::npy, "--out-layout needs an .npy output");
    refuse_if(filter.cubic_coefficient && filter.mode != CLRS_MODE_CUBIC,
              "--cubic-coefficient needs --mode cubic");
}

void check_map(const ResizeOptions& options) {
    const bool corners = options.filter.align_corners || options.coords == CLRS_MAP_CORNERS;
    const bool region = !options.roi.empty() || options.coords == CLRS_MAP_CROP;
    const bool other_coords =
        options.coords && options.coords != CLRS_MAP_CORNERS && options.coords != CLRS_MAP_CROP;
    // Aligned corners have an offset of 0 already.
    const bool offset = options.pixel_offset && !(corners && options.pixel_offset == 0);
    const bool box = !options.box.empty();
    refuse_if(box && options.box.size() != 4, "--box takes four numbers: X0,Y0,X1,Y1");
    refuse_if(how_many({corners, region, other_coords, offset, box}) > 1,
              "--align-corners, --box, --coords, --pixel-offset and --roi each set the coordinate "
              "map: give only one");
    const bool remapped = corners || region || offset || box ||
                          (other_coords && options.coords != CLRS_MAP_HALF_PIXEL);
    refuse_if(remapped && options.filter.mode == CLRS_MODE_AREA,
              "--mode area takes only half-pixel coordinates");
    const bool may_pad = options.fit == CLRS_FIT_LETTERBOX ||
                         (options.fit == CLRS_FIT_CROP && options.geometry.shortest_edge > 0);
    refuse_if(!options.fill.empty() && !region && !may_pad,
              "--fill needs --fit letterbox, --roi, or a crop after --shortest-edge");
}

void check_lengths(const ResizeOptions& options) {
    const OutputLengths& lengths = options.lengths;
    const GeometryOptions& geometry = options.geometry;
    const bool sized = !lengths.given().empty();
    const bool scaled = !options.scales.empty();
    const bool edged = geometry.shortest_edge > 0;
    const bool rounded = geometry.multiple > 0 || geometry.bounds_pixels();
    refuse_if(geometry.longest_edge > 0 && !edged,
              "--longest-edge needs --shortest-edge; alone, it is --size MxM --fit not-larger");
    const bool has_other_work =
        options.rotation != 0 || options.mirror || options.argmax || options.files.frame.format;
    const auto ways = how_many({!lengths.size.empty(), !lengths.shape.empty(), scaled});
    refuse_if(ways > 1 || (ways == 0 && !edged && !rounded && !has_other_work),
              "give exactly one of --size, --shape and --scale, or --shortest-edge");
    refuse_if(!sized && options.fit != CLRS_FIT_STRETCH, "--fit needs --size or --shape");
    refuse_if(!lengths.size.empty() && !options.axes.empty(), "--axes needs --shape or --scale");
    refuse_if(rounded && !geometry.rules,
              "--multiple, --min-pixels and --max-pixels need --geometry");
    refuse_if(scaled && geometry.given(),
              "--scale goes with neither --geometry nor --shortest-edge");
    refuse_if(edged && sized && options.fit != CLRS_FIT_CROP,
              "after --shortest-edge, --size and --shape need --fit crop");
    refuse_if(
        geometry.bounds_pixels() && (sized || edged),
        "--min-pixels and --max-pixels take the place of --size, --shape and --shortest-edge");
}

void check_resize(const ResizeOptions& options) {
    check_lengths(options);
    refuse_if(options.rounding && options.filter.blends(), "--round needs --mode nearest");
    refuse_if(options.lobes && options.filter.mode != CLRS_MODE_LANCZOS,
              "--lobes needs --mode lanczos");
    check_map(options);
    check_shared(options.files, options.filter);
}

void check_sample(const SampleOptions& options) {
    const bool matrices = options.affine.given() || options.perspective.given();
    const bool boxes = !options.boxes_file.empty();
    const OutputLengths& lengths = options.lengths;
    const bool sized = !lengths.given().empty();
    refuse_if(how_many({options.affine.given(), options.perspective.given(), boxes,
                        !options.flow_file.empty(), !options.grid_file.empty()}) != 1,
              "give exactly one of --affine, --perspective and --flow");
    refuse_if(boxes && !sized, "give the size of each box's output with --shape or --size");
    refuse_if(
        !matrices && !boxes && (options.pixels || options.forward || options.antialias || sized),
        "--pixels, --forward, --antialias, --size and --shape need --affine or --perspective");
    refuse_if(!lengths.size.empty() && !lengths.shape.empty(),
              "give only one of --size and --shape");
    refuse_if(!options.fill.empty() && options.padding != CLRS_PADDING_ZEROS,
              "--fill needs --padding zeros");
    refuse_if(!options.grid_file.empty() && options.filter.like_opencv(),
              "opencv has no normalised grid: use warp with --flow or --affine");
    check_shared(options.files, options.filter);
}

}  // namespace

void check_conflicts(const Request& request) {
    switch (request.command) {
        case Command::resize:
            check_resize(request.resize);
            break;
        case Command::sample:
            check_sample(request.sample);
            break;
        case Command::cache_clear:
        case Command::cache_export:
        case Command::cache_import:
        case Command::cache_warm:
        case Command::tune:
            refuse_if(request.global.no_cache, "--no-cache leaves this command nothing to do");
            break;
        default:
            break;
    }
}

}  // namespace clresample::cli
