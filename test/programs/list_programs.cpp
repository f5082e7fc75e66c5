// Usage: list_programs FOLDER VENDOR all|pairs|sample|baselines
// Writes the programs that random requests get on an imagined device, for compilers to judge: all
// that differ, enough to hold every pair of option values in each kernel, or a sample that holds
// every value, and every such pair but for the types. Or it writes those that do the work of the
// benchmark's baselines. A file's first line is its options.
#include "common/failure.hpp"
#include "ops/draw.hpp"
#include "ops/resize_request.hpp"
#include "ops/sample_request.hpp"
#include "sampling/grid_rules.hpp"
#include "support/imagined.hpp"
#include "tensor/tensor.hpp"

#include <clresample/clresample.hpp>

#include <fstream>
#include <iostream>
#include <map>
#include <queue>
#include <unordered_set>

namespace {

using cases::Draw;
using clresample::Shape;

constexpr int requests_drawn = 20000;

struct Form {
    clrs_type type;
    clrs_layout layout;
    bool unorm;

    explicit Form(Draw& draw)
        : type(draw.one_in(8) ? clrs_type(draw.between(CLRS_I16, CLRS_F64))
                              : draw.one_of({CLRS_F32, CLRS_F16, CLRS_BF16, CLRS_U8, CLRS_U8,
                                             CLRS_U8, CLRS_I8, CLRS_U16})),
          layout(draw.one_of(
              {CLRS_LAYOUT_NCHW, CLRS_LAYOUT_NHWC, CLRS_LAYOUT_NC4HW4, CLRS_LAYOUT_MNN_IMAGE})),
          unorm(draw.one_in(2)) {}

    [[nodiscard]] clrs_tensor of(const Shape& shape) const {
        clresample::Tensor tensor(type, shape, layout);
        if (unorm && layout == CLRS_LAYOUT_MNN_IMAGE && (type == CLRS_U8 || type == CLRS_U16)) {
            tensor.image_format.image_channel_data_type =
                type == CLRS_U8 ? CL_UNORM_INT8 : CL_UNORM_INT16;
        }
        return clrs::checked_tensor(tensor, "tensor");
    }
};

clrs::Request random_resize(Draw& draw, const clrs_tensor& from, const clrs_tensor& to) {
    clresample::Resize resize(
        clrs_framework(draw.between(CLRS_LIKE_EXACT, CLRS_LIKE_PILLOW13)),
        clrs_mode(draw.between(CLRS_MODE_NEAREST, CLRS_MODE_LINEAR_EXACT)),
        draw.one_in(4) ? CLRS_ANTIALIAS : 0,
        (from.rank == 4 ? CLRS_AXES_2D : CLRS_AXES_3D) | (from.shape[1] != to.shape[1] ? 2 : 0));
    const std::vector<float> means(to.shape[1], 1);
    const std::vector<int32_t> order(to.shape[1], 0);
    resize.channel_count = to.shape[1];
    resize.mean = draw.one_in(4) ? means.data() : nullptr;
    resize.channel_order = draw.one_in(6) ? order.data() : nullptr;
    resize.target_start[2] = draw.one_in(4) ? 1 : 0;
    if (draw.one_in(8)) {
        resize.argmax = 1;
        Form labels(draw);
        labels.type = draw.one_of({CLRS_U8, CLRS_U16, CLRS_I32});
        Shape shape(to.shape, to.shape + to.rank);
        shape[1] = 1;
        return clrs::resize_request(resize, from, labels.of(shape));
    }
    return clrs::resize_request(resize, from, to);
}

clrs::Request random_sample(Draw& draw, const clrs_tensor& from, const clrs_tensor& to) {
    clresample::Sample sample(clrs_framework(draw.between(CLRS_LIKE_EXACT, CLRS_LIKE_OPENCV)),
                              draw.one_of({CLRS_MODE_NEAREST, CLRS_MODE_LINEAR, CLRS_MODE_CUBIC}),
                              clrs_padding(draw.between(CLRS_PADDING_ZEROS, CLRS_PADDING_WRAP)));
    sample.warp = clrs_warp(draw.between(CLRS_WARP_GRID, CLRS_WARP_CROP_AND_RESIZE));
    sample.fill = draw.one_in(4) ? 1 : 0;
    const std::vector<float> means(to.shape[1], 1);
    const std::vector<int32_t> order(to.shape[1], 0);
    sample.channel_count = to.shape[1];
    sample.mean = draw.one_in(4) ? means.data() : nullptr;
    sample.channel_order = draw.one_in(6) ? order.data() : nullptr;
    const int64_t rank = from.rank - 2;
    Shape grid(to.shape + 1, to.shape + to.rank);
    grid.front() = to.shape[0];
    grid.push_back(rank);

    Form form(draw);
    form.type = draw.one_of({CLRS_F32, CLRS_F16});
    if (clrs::takes_boxes(sample)) {
        sample.filter = draw.one_in(4) ? CLRS_FILTER_NEAREST : CLRS_FILTER_LINEAR;
        sample.padding = CLRS_PADDING_ZEROS;
        sample.pool = clrs_pool(draw.between(CLRS_POOL_AVERAGE, CLRS_POOL_MAX));
        sample.batch_index_bytes = draw.one_of({0, 4, 8});
        form.layout = CLRS_LAYOUT_NCHW;
        return clrs::sample_request(sample, from, form.of({to.shape[0], 4}), to);
    }
    const clrs_tensor matrices =
        form.of({to.shape[0], sample.warp == CLRS_WARP_PERSPECTIVE ? 3 : rank, rank + 1});
    if (draw.one_in(20)) {
        form.type = draw.one_of({CLRS_F32, CLRS_F16});
        form.layout = CLRS_LAYOUT_NCHW;
        return clrs::affine_grid_request(sample, matrices, form.of(grid));
    }
    sample.antialias = clrs::takes_matrices(sample) && draw.one_in(3) ? 1 : 0;
    return clrs::sample_request(sample, from,
                                clrs::takes_matrices(sample) ? matrices : form.of(grid), to);
}

clrs_tensor random_frame(Draw& draw, const Shape& shape) {
    clresample::Tensor frame = clresample::Tensor::frame(
        clrs_pixel_format(draw.between(CLRS_PIXELS_NV12, CLRS_PIXELS_P010)), shape[3], shape[2], 0,
        draw.one_of({CLRS_BUFFER, CLRS_IMAGE2D}));
    frame.shape[0] = shape[0];
    frame.yuv_arithmetic = clrs_yuv_arithmetic(draw.between(CLRS_YUV_EXACT, CLRS_YUV_LIBYUV));
    return clrs::checked_tensor(frame, "frame");
}

clrs::Request random_request(Draw& draw) {
    Shape from{draw.one_in(20) ? 1 << 24 : 2, draw.one_of<int64_t>({1, 3, 4, 8, 40})};
    Shape to{from[0], draw.one_in(20) ? 6 : from[1]};
    for (int axes = draw.one_in(4) ? 3 : 2; axes > 0; --axes) {
        from.push_back(draw.one_of<int64_t>({5, 30, 30, 130}));
        to.push_back(draw.one_of<int64_t>({4, 32, 32, 140}));
    }
    const Form source(draw);
    const Form destination = draw.one_in(2) ? source : Form(draw);
    const bool is_frame = from.size() == 4 && from[1] == 3 && draw.one_in(2);
    return (draw.one_in(2) ? random_resize : random_sample)(
        draw, is_frame ? random_frame(draw, from) : source.of(from), destination.of(to));
}

using Programs = std::map<std::string, clrs::ProgramSpec>;

Programs programs_of_random_requests(const clrs::Target& target) {
    Programs programs;
    for (int seed = 0; seed < requests_drawn; ++seed) {
        Draw draw(seed);
        try {
            for (const clrs::Launch& launch : random_request(draw)(target).launches) {
                programs.emplace(launch.program.kernel + launch.program.options, launch.program);
            }
        } catch (const clresample::Error&) {
            continue;  // the framework has no such mode
        } catch (const clrs::Failure& refusal) {
            clrs::require(refusal.status() != CLRS_INTERNAL_ERROR, refusal.what());
        }
    }
    return programs;
}

using Features = std::vector<size_t>;

// A program's options, each hashed as `name_of` calls it.
template <class NameOf>
Features options_in(const clrs::ProgramSpec& program, NameOf name_of) {
    std::istringstream words(program.options);
    Features options;
    for (std::string word; words >> word;) {
        options.push_back(std::hash<std::string>()(name_of(word)));
    }
    std::sort(options.begin(), options.end());
    options.erase(std::unique(options.begin(), options.end()), options.end());
    return options;
}

Features pairs_of(const Features& options) {
    Features pairs;
    for (size_t second = 0; second < options.size(); ++second) {
        for (size_t first = 0; first < second; ++first) {
            pairs.push_back(options[first] * 31 + options[second]);
        }
    }
    return pairs;
}

Features pairs_in(const clrs::ProgramSpec& program) {
    return pairs_of(options_in(program, [&](const auto& word) { return program.kernel + word; }));
}

// Types make most of the pairs, and hardly change the registers that a program needs.
Features sample_in(const clrs::ProgramSpec& program) {
    const auto is_type = [](const std::string& word) {
        return word.find("_TYPE=") != std::string::npos || word.rfind("SOURCE_M", 0) == 0;
    };
    Features features = pairs_of(options_in(program, [&](const std::string& word) {
        return program.kernel + (is_type(word) ? "" : word.substr(0, word.find("=IMAGE_")));
    }));
    const Features values = options_in(
        program, [&](const auto& word) { return is_type(word) ? word : program.kernel + word; });
    features.insert(features.end(), values.begin(), values.end());
    return features;
}

// Takes the program that adds the most features, again and again. A gain can only fall, so only the
// leader's is counted anew.
Programs covering(const Programs& all, Features (*features_in)(const clrs::ProgramSpec&)) {
    std::priority_queue<std::pair<size_t, std::string>> gains;
    for (const auto& [name, program] : all) {
        gains.emplace(SIZE_MAX, name);
    }
    Programs taken;
    std::unordered_set<size_t> seen;
    while (!gains.empty() && gains.top().first > 0) {
        const std::string name = gains.top().second;
        gains.pop();
        const Features features = features_in(all.at(name));
        const size_t gain = std::count_if(features.begin(), features.end(),
                                          [&](size_t feature) { return seen.count(feature) == 0; });
        if (gain > 0 && (gains.empty() || gain >= gains.top().first)) {
            seen.insert(features.begin(), features.end());
            taken.emplace(name, all.at(name));
        } else {
            gains.emplace(gain, name);
        }
    }
    return taken;
}

void write(const std::string& path, const clrs::ProgramSpec& program) {
    std::ofstream file(path + ".cl");
    file.exceptions(std::ios::failbit);
    file << "// " << program.options << '\n' << program.source;
}

void write_rivals_of_baselines(const std::string& folder, const clrs::Target& target) {
    using clresample::Tensor;
    const auto image = [](int64_t side) {
        return clrs::checked_tensor(Tensor(CLRS_F16, {1, 64, side, side}, CLRS_LAYOUT_MNN_IMAGE),
                                    "image");
    };
    const auto resize = [&](clrs_mode mode) {
        return clrs::resize_request(clresample::Resize(CLRS_LIKE_MNN, mode), image(32), image(64));
    };
    const clrs::Request grid = clrs::sample_request(
        clresample::Sample(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR), image(32),
        clrs::checked_tensor(Tensor(CLRS_F32, {1, 64, 64, 2}), "grid"), image(64));
    write(folder + "/nearest", resize(CLRS_MODE_NEAREST)(target).launches.at(0).program);
    write(folder + "/bilinear", resize(CLRS_MODE_LINEAR)(target).launches.at(0).program);
    write(folder + "/grid", grid(target).launches.at(0).program);
}

}  // namespace

int main(int count, char** words) try {
    clrs::require(count == 4, "usage: list_programs FOLDER VENDOR all|pairs|sample|baselines");
    const std::vector<std::string> arguments(words + 1, words + count);
    const clrs::Capabilities device = imagined_device(arguments[1]);
    if (arguments[2] == "baselines") {
        write_rivals_of_baselines(arguments[0], clrs::Target(device));
        return 0;
    }
    Programs programs = programs_of_random_requests(clrs::Target(device));
    if (arguments[2] != "all") {
        programs = covering(programs, arguments[2] == "pairs" ? pairs_in : sample_in);
    }
    int written = 0;
    for (const auto& [name, program] : programs) {
        write(clrs::concatenate(arguments[0], "/", program.kernel, "-", ++written), program);
    }
    return 0;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
