#include "tensor/layout.hpp"

#include "common/failure.hpp"
#include "tensor/image_format.hpp"
#include "tensor/tensor.hpp"

#include <algorithm>
#include <string_view>

namespace clrs {
namespace {

// Axes are named n, c, d, h, w and listed from the outermost in. A tensor that lacks one skips it.
struct Recipe {
    clrs_layout layout;
    int32_t least_rank, greatest_rank;
    bool packs_channels;
    std::string_view order;    // in a buffer, or along an image's x
    std::string_view y_order;  // empty for a buffer
};

// The first that fits is used.
constexpr std::array<Recipe, 14> recipes{{
    {CLRS_LAYOUT_NCHW, 1, 5, false, "ncdhw", ""},
    {CLRS_LAYOUT_NHWC, 2, 5, false, "ndhwc", ""},
    {CLRS_LAYOUT_NC4HW4, 2, 5, true, "ncdhw", ""},
    {CLRS_LAYOUT_NCNN_PACK4, 2, 5, true, "ncdhw", ""},
    {CLRS_LAYOUT_MNN_BUFFER, 2, 5, true, "cndhw", ""},
    {CLRS_LAYOUT_LITERT_BUFFER, 2, 5, true, "dchwn", ""},
    // MNN and TNN read a shape of rank 3 as N, C, H.
    {CLRS_LAYOUT_MNN_IMAGE, 3, 3, true, "c", "nw"},
    {CLRS_LAYOUT_TNN_IMAGE, 3, 3, true, "c", "nw"},
    {CLRS_LAYOUT_MNN_IMAGE, 2, 4, true, "cw", "nh"},
    {CLRS_LAYOUT_MNN_IMAGE, 5, 5, true, "chw", "nd"},
    {CLRS_LAYOUT_TNN_IMAGE, 2, 5, true, "cw", "ndh"},
    {CLRS_LAYOUT_LITERT_TEXTURE, 2, 5, true, "wnd", "hc"},
    {CLRS_LAYOUT_TVM_TEXTURE, 2, 5, true, "w", "ncdh"},
    // A grid's axes N, H, W, k stand where n, c, h, w do.
    {CLRS_LAYOUT_MNN_GRID_IMAGE, 4, 4, true, "cw", "nh"},
}};

const Recipe& find_recipe(clrs_layout layout, int32_t rank) {
    require(layout >= recipes.front().layout && layout <= recipes.back().layout, "layout is ",
            layout, ", which is no layout");
    for (const Recipe& recipe : recipes) {
        if (recipe.layout == layout && rank >= recipe.least_rank && rank <= recipe.greatest_rank) {
            return recipe;
        }
    }
    fail(CLRS_INVALID, "layout ", layout, " does not describe a tensor of rank ", rank);
}

// Innermost first.
std::vector<int> axes_named(std::string_view names, int32_t rank) {
    static constexpr std::array<std::string_view, 5> axes_of_rank{"n", "nc", "ncw", "nchw",
                                                                  "ncdhw"};
    std::vector<int> axes;
    for (auto name = names.rbegin(); name != names.rend(); ++name) {
        const size_t axis = axes_of_rank.at(rank - 1).find(*name);
        if (axis != std::string_view::npos) {
            axes.push_back(static_cast<int>(axis));
        }
    }
    return axes;
}

void set_steps(const clrs_tensor& tensor, const std::vector<int>& axes, int64_t step,
               int64_t* steps) {
    for (const int axis : axes) {
        steps[axis] = step;
        step *= std::max<int64_t>(slice_count(tensor, axis), 1);
    }
}

void pad_slices_for_ncnn(clrs_tensor& tensor) {
    constexpr int64_t slice_alignment = 16;
    const int64_t padded = (tensor.strides[1] + slice_alignment - 1) / slice_alignment;
    set_steps(tensor, {1, 0}, padded * slice_alignment, tensor.strides);
}

}  // namespace

void lay_out_densely(clrs_tensor& tensor, const std::vector<int>& axes) {
    set_steps(tensor, axes, tensor.lanes * element_size(tensor), tensor.strides);
}

clrs_tensor describe_tensor(clrs_type type, clrs_layout layout, int32_t rank,
                            const int64_t* shape) {
    clrs_tensor tensor{};
    tensor.type = type;
    tensor.rank = rank;
    std::copy_n(shape, std::clamp(rank, 0, CLRS_MAX_RANK), tensor.shape);
    check_shape(tensor, "tensor");

    const Recipe& recipe = find_recipe(layout, rank);
    tensor.packed_axis = recipe.packs_channels ? 1 : -1;
    tensor.lanes = recipe.packs_channels ? 4 : 1;
    if (recipe.y_order.empty()) {
        lay_out_densely(tensor, axes_named(recipe.order, rank));
        if (layout == CLRS_LAYOUT_NCNN_PACK4 && rank > 3) {
            pad_slices_for_ncnn(tensor);
        }
        return tensor;
    }
    tensor.storage = CLRS_IMAGE2D;
    tensor.image_format = default_image_format(type);
    tensor.lanes = lanes_in_texel(tensor.image_format, type);
    set_steps(tensor, axes_named(recipe.order, rank), 1, tensor.step_x);
    set_steps(tensor, axes_named(recipe.y_order, rank), 1, tensor.step_y);
    return tensor;
}

}  // namespace clrs
