// Resize, and Upsample, which it replaced.
#include "axes.hpp"
#include "operator.hpp"

#include <algorithm>
#include <functional>

namespace clresample::ort {
namespace {

clrs_map map_of(const Attributes& node, const Options& options) {
    const clrs_map corners = options.whole_corners ? CLRS_MAP_CORNERS : CLRS_MAP_CORNERS_FRACTIONAL;
    return node.choice("coordinate_transformation_mode",
                       {{"half_pixel", CLRS_MAP_HALF_PIXEL},
                        {"asymmetric", CLRS_MAP_ASYMMETRIC},
                        {"pytorch_half_pixel", CLRS_MAP_PYTORCH_HALF_PIXEL},
                        {"half_pixel_symmetric", CLRS_MAP_HALF_PIXEL_SYMMETRIC},
                        {"align_corners", corners},
                        {"tf_crop_and_resize", CLRS_MAP_CROP}});
}

class ResizeOperator final : public Operator {
public:
    ResizeOperator(const Attributes& node, const Options& options)
        : legacy_(node.version() < 11),
          mode_(node.choice("mode", {{"nearest", CLRS_MODE_NEAREST},
                                     {"linear", CLRS_MODE_LINEAR},
                                     {"cubic", CLRS_MODE_CUBIC}})),
          map_(legacy_ ? CLRS_MAP_ASYMMETRIC : map_of(node, options)),
          rounding_(node.choice("nearest_mode", {{"round_prefer_floor", CLRS_ROUND_HALF_DOWN},
                                                 {"round_prefer_ceil", CLRS_ROUND_HALF_UP},
                                                 {"floor", CLRS_ROUND_FLOOR},
                                                 {"ceil", CLRS_ROUND_CEIL}})),
          fit_(node.choice("keep_aspect_ratio_policy", {{"stretch", CLRS_FIT_STRETCH},
                                                        {"not_larger", CLRS_FIT_NOT_LARGER},
                                                        {"not_smaller", CLRS_FIT_NOT_SMALLER}})),
          antialias_(node.flag("antialias")),
          exclude_outside_(node.flag("exclude_outside")),
          cubic_coefficient_(node.number("cubic_coeff_a", -0.75F)),
          fill_(map_ == CLRS_MAP_CROP ? node.number("extrapolation_value", 0) : 0),
          axes_(node.integers("axes")),
          stored_scales_(node.numbers("scales")) {}

    [[nodiscard]] Job job(const Inputs& inputs) const override {
        const Axes axes(axes_, inputs[0].shape.value().size());
        const Tensor source = inputs[0].tensor();
        Resize resize = settings(axes);
        if (map_ == CLRS_MAP_CROP && !inputs[1].empty()) {
            set_roi(resize, axes, inputs[1].numbers());
        }
        const std::vector<double> scales = scales_of(inputs);
        const Shape sizes = inputs[3].integers();
        require(scales.empty() != sizes.empty(), "give either scales or sizes");
        const Shape shape =
            scales.empty()
                ? resize.to_sizes(source, axes.mask, axes.lowest_first(sizes, "sizes"), fit_)
                : set_scales(resize, source, axes, axes.lowest_first(scales, "scales"));
        // The CPU provider crops neither an axis whose scale is 1, nor a tensor that keeps its
        // shape.
        for (const auto& [axis, place] : axes.places) {
            const bool kept =
                scales.empty() ? shape[axis] == source.shape[axis] : scales[place] == 1;
            if (kept || shape == inputs[0].shape) {
                resize.roi_start[axis] = 0;
                resize.roi_end[axis] = 1;
            }
        }
        return {resize, source, std::nullopt, Tensor(source.type, shape)};
    }

    [[nodiscard]] bool is_static(const Inputs& inputs) const override {
        return inputs[0].has_lengths() && has_parameters(inputs);
    }

    [[nodiscard]] Job typical_job(const Inputs& inputs) const override {
        Inputs guessed = inputs;
        guessed[0] = inputs[0].typical(rank_of(inputs));
        if (has_parameters(inputs)) {
            return job(guessed);
        }
        // Doubles the axes that are named, or else the spatial ones.
        Shape shape = guessed[0].shape.value();
        const Axes axes(axes_, shape.size());
        for (const auto& [axis, place] : axes.places) {
            shape[axis] *= axes_.empty() && axis < 2 && shape.size() > 2 ? 1 : 2;
        }
        return {settings(axes), guessed[0].tensor(), std::nullopt, Tensor(inputs[0].type(), shape)};
    }

private:
    static bool has_parameters(const Inputs& inputs) {
        return std::all_of(inputs.begin() + 1, inputs.end(), std::mem_fn(&Input::has_values));
    }

    [[nodiscard]] Resize settings(const Axes& axes) const {
        Resize resize(CLRS_LIKE_ONNXRUNTIME, mode_, antialias_ ? CLRS_ANTIALIAS : 0, axes.mask);
        for (const auto& [axis, place] : axes.places) {
            resize.map[axis] = map_;
            resize.rounding[axis] = rounding_;
        }
        resize.edge = exclude_outside_ ? CLRS_EDGE_RENORMALIZE : CLRS_EDGE_CLAMP;
        resize.cubic_coefficient = cubic_coefficient_;
        resize.fill = fill_;
        return resize;
    }

    [[nodiscard]] const Input& scales_input(const Inputs& inputs) const {
        return inputs[legacy_ ? 1 : 2];
    }

    [[nodiscard]] std::vector<double> scales_of(const Inputs& inputs) const {
        return stored_scales_.empty()
                   ? scales_input(inputs).numbers()
                   : std::vector<double>(stored_scales_.begin(), stored_scales_.end());
    }

    [[nodiscard]] size_t rank_of(const Inputs& inputs) const {
        if (inputs[0].shape) {
            return inputs[0].shape->size();
        }
        for (const Input* per_axis : {&scales_input(inputs), &inputs[3]}) {
            if (axes_.empty() && per_axis->has_lengths() && !per_axis->empty()) {
                return per_axis->count();
            }
        }
        // Only for nearest does the CPU provider take a higher rank than the library.
        require(mode_ != CLRS_MODE_NEAREST, "the input's rank is not known");
        return CLRS_MAX_RANK;
    }

    static void set_roi(Resize& resize, const Axes& axes, const std::vector<double>& roi) {
        const size_t count = axes.places.size();
        require(roi.size() == 2 * count, "roi has " + std::to_string(roi.size()) +
                                             " values, but needs " + std::to_string(2 * count));
        for (const auto& [axis, place] : axes.places) {
            resize.roi_start[axis] = roi[place];
            resize.roi_end[axis] = roi[count + place];
        }
    }

    Shape set_scales(Resize& resize, const Tensor& source, const Axes& axes,
                     const std::vector<double>& scales) const {
        // The library refuses a scale that leaves nothing of an axis; ONNX gives an empty tensor.
        std::vector<double> accepted = scales;
        for (size_t k = 0; k < scales.size(); ++k) {
            const int axis = axes.places[k].first;
            const auto scale = static_cast<float>(scales[k]);
            if (scale > 0 && scale * static_cast<float>(source.shape[axis]) < 1) {
                accepted[k] = 1;
            }
            if (legacy_) {
                resize.rounding[axis] = scale < 1 ? CLRS_ROUND_CEIL : CLRS_ROUND_FLOOR;
            }
        }
        Shape shape = resize.by_scales(source, axes.mask, accepted);
        for (size_t k = 0; k < scales.size(); ++k) {
            if (accepted[k] != scales[k]) {
                shape[axes.places[k].first] = 0;
            }
        }
        return shape;
    }

    bool legacy_;  // before opset 11: no roi, no sizes, and one way to place pixels
    clrs_mode mode_;
    clrs_map map_;
    clrs_rounding rounding_;
    clrs_fit fit_;
    bool antialias_;
    bool exclude_outside_;
    float cubic_coefficient_;
    float fill_;
    Shape axes_;
    std::vector<float> stored_scales_;  // Upsample's, before opset 9
};

}  // namespace

std::unique_ptr<Operator> make_resize(const Attributes& node, const Options& options) {
    return std::make_unique<ResizeOperator>(node, options);
}

}  // namespace clresample::ort
