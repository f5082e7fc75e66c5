// Usage: list_programs FOLDER VENDOR all|pairs
// Writes the programs that random requests get on an imagined device, for compilers to judge: all
// that differ, or enough to hold every pair of option values. A file's first line is its options.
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
#include <set>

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

clrs::Request random_request(Draw& draw) {
    Shape from{draw.one_in(20) ? 1 << 24 : 2, draw.one_of<int64_t>({1, 3, 4, 8, 40})};
    Shape to{from[0], draw.one_in(20) ? 6 : from[1]};
    for (int axes = draw.one_in(4) ? 3 : 2; axes > 0; --axes) {
        from.push_back(draw.one_of<int64_t>({5, 30, 30, 130}));
        to.push_back(draw.one_of<int64_t>({4, 32, 32, 140}));
    }
    const Form source(draw);
    const Form destination = draw.one_in(2) ? source : Form(draw);
    return (draw.one_in(2) ? random_resize : random_sample)(draw, source.of(from),
                                                            destination.of(to));
}

// Whether the program has anything that `seen` lacked.
bool remember(const clrs::ProgramSpec& program, bool by_pairs, std::set<size_t>& seen) {
    const std::hash<std::string> hash;
    const size_t before = seen.size();
    std::istringstream words(program.options);
    std::vector<size_t> options;
    for (std::string word; by_pairs && words >> word;) {
        if (word != "-D") {
            options.push_back(hash(program.kernel + word));
        }
    }
    for (size_t a = 0; a < options.size(); ++a) {
        for (size_t b = 0; b < a; ++b) {
            seen.insert(options[a] * 31 + options[b]);
        }
    }
    if (!by_pairs) {
        seen.insert(hash(program.kernel + program.options));
    }
    return seen.size() > before;
}

}  // namespace

int main(int count, char** words) try {
    clrs::require(count == 4, "usage: list_programs FOLDER VENDOR all|pairs");
    const std::vector<std::string> arguments(words + 1, words + count);
    const clrs::Capabilities device = imagined_device(arguments[1]);
    std::set<size_t> seen;
    int written = 0;
    for (int seed = 0; seed < requests_drawn; ++seed) {
        Draw draw(seed);
        clrs::Blueprint blueprint;
        try {
            blueprint = random_request(draw)(clrs::Target(device));
        } catch (const clresample::Error&) {
            continue;  // the framework has no such mode
        } catch (const clrs::Failure& refusal) {
            clrs::require(refusal.status() != CLRS_INTERNAL_ERROR, refusal.what());
        }
        for (const clrs::Launch& launch : blueprint.launches) {
            const clrs::ProgramSpec& program = launch.program;
            if (remember(program, arguments[2] == "pairs", seen)) {
                std::ofstream file(
                    clrs::concatenate(arguments[0], "/", program.kernel, "-", ++written, ".cl"));
                file.exceptions(std::ios::failbit);
                file << "// " << program.options << '\n' << program.source;
            }
        }
    }
    return 0;
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
