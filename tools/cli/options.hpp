// What the command line asks for, with each value checked as far as it can be without the files.
#pragma once

#include "bench/commands.hpp"
#include "data/host_tensor.hpp"

#include <optional>
#include <string>
#include <vector>

namespace clresample::cli {

struct GlobalOptions {
    std::string device;
    std::optional<clrs_storage> storage;
    std::string cache_dir;
    bench::ProgramChoice programs;
    bool no_cache = false;
    bool json = false;
};

// Of an input of bare bytes.
struct FrameOptions {
    std::optional<clrs_pixel_format> format;
    Shape size;  // height, width
    std::int64_t row_stride = 0;
    std::optional<clrs_yuv_matrix> matrix;
    std::optional<bool> full_range;
    std::optional<clrs_yuv_arithmetic> arithmetic;
};

struct FileOptions {
    std::string input;
    std::string output;
    std::optional<Layout> layout;
    std::optional<Layout> out_layout;
    std::optional<clrs_type> dtype;
    std::optional<int> quality;
    FrameOptions frame;
};

struct FilterOptions {
    std::optional<clrs_framework> like;
    std::optional<clrs_mode> mode;
    bool align_corners = false;
    std::optional<double> cubic_coefficient;

    [[nodiscard]] bool like_opencv() const {
        return like == CLRS_LIKE_OPENCV || like == CLRS_LIKE_OPENCV5;
    }
    [[nodiscard]] bool blends() const {
        return mode != CLRS_MODE_NEAREST && mode != CLRS_MODE_NEAREST_EXACT;
    }
};

// At most one is given. Both are in array order.
struct OutputLengths {
    Shape size;
    Shape shape;

    [[nodiscard]] const Shape& given() const { return size.empty() ? shape : size; }
    [[nodiscard]] const char* flag() const { return size.empty() ? "--shape" : "--size"; }
};

struct Range {
    std::int64_t start = 0;
    std::optional<std::int64_t> end;
};

// What a model's preprocessor asks for besides a size and a fit; 0 where it is not given.
struct GeometryOptions {
    std::optional<clrs_geometry_rules> rules;
    std::int64_t shortest_edge = 0;
    std::int64_t longest_edge = 0;
    std::int64_t multiple = 0;
    std::int64_t min_pixels = 0;
    std::int64_t max_pixels = 0;

    [[nodiscard]] bool bounds_pixels() const { return min_pixels > 0 || max_pixels > 0; }
    [[nodiscard]] bool given() const { return rules || shortest_edge > 0; }
};

struct ChannelOrder {
    std::vector<std::int32_t> indices;
    bool by_colour = false;  // rgb or bgr, which a grey picture can give too
};

struct ChannelOptions {
    std::vector<double> fill;
    ChannelOrder channel_order;
    std::vector<double> mean;
    std::vector<double> deviation;

    [[nodiscard]] bool normalises() const { return !mean.empty() || !deviation.empty(); }
};

struct ResizeOptions : ChannelOptions {
    FileOptions files;
    FilterOptions filter;

    int rotation = 0;
    bool mirror = false;
    bool argmax = false;

    OutputLengths lengths;
    std::vector<double> scales;
    Shape axes;
    std::vector<Range> crop;
    std::vector<double> box;  // x first
    clrs_fit fit = CLRS_FIT_STRETCH;
    GeometryOptions geometry;

    bool antialias = false;
    std::optional<clrs_map> coords;
    std::optional<double> pixel_offset;
    std::vector<double> roi;
    std::optional<clrs_rounding> rounding;
    std::optional<int> lobes;
    bool exclude_outside = false;
};

// One matrix after another, row by row; or a file of them.
struct Matrices {
    std::vector<double> numbers;
    std::string file;

    [[nodiscard]] bool given() const { return !numbers.empty() || !file.empty(); }
};

// Of grid-sample, warp and roi-align.
struct SampleOptions : ChannelOptions {
    FileOptions files;
    FilterOptions filter;
    clrs_padding padding = CLRS_PADDING_ZEROS;
    OutputLengths lengths;

    // Exactly one of these five is given.
    std::string grid_file;
    std::string flow_file;
    std::string boxes_file;
    Matrices affine;
    Matrices perspective;

    bool pixels = false;
    bool forward = false;
    bool antialias = false;

    double spatial_scale = 1;
    std::int32_t sampling_ratio = 0;
    bool aligned = false;
    clrs_pool pool = CLRS_POOL_AVERAGE;
};

struct BenchOptions {
    bench::Selection selection;
    std::optional<double> seconds;
    bool overheads = false;
    bool gpu_batch = false;  // of tune, which otherwise takes the input's batch
};

enum class Command {
    help,
    version,
    resize,
    sample,
    chart,
    devices,
    cache_info,
    cache_clear,
    cache_export,
    cache_import,
    cache_warm,
    bench,
    tune,
    selftest,
};

struct Request {
    Command command = Command::help;
    GlobalOptions global;
    ResizeOptions resize;
    SampleOptions sample;
    BenchOptions bench;
    std::string file;  // of chart, cache export and cache import
    std::string help;
};

}  // namespace clresample::cli
