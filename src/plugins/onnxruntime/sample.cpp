// GridSample and AffineGrid.
#include "operator.hpp"

namespace clresample::ort {
namespace {

Sample settings_of(const Attributes& node) {
    // Opset 20 dropped the "bi".
    const clrs_mode mode = node.choice("mode", {{"linear", CLRS_MODE_LINEAR},
                                                {"bilinear", CLRS_MODE_LINEAR},
                                                {"nearest", CLRS_MODE_NEAREST},
                                                {"cubic", CLRS_MODE_CUBIC},
                                                {"bicubic", CLRS_MODE_CUBIC}});
    const clrs_padding padding =
        node.choice("padding_mode", {{"zeros", CLRS_PADDING_ZEROS},
                                     {"border", CLRS_PADDING_BORDER},
                                     {"reflection", CLRS_PADDING_REFLECTION}});
    return Sample(CLRS_LIKE_ONNXRUNTIME, mode, padding,
                  node.flag("align_corners") ? CLRS_ALIGN_CORNERS : 0);
}

// From N, C, [D,] H, W to N, [D,] H, W, 2|3.
Shape grid_shape(Shape size) {
    require(size.size() > 2, "the input has no spatial axis");
    size.erase(size.begin() + 1);
    size.push_back(static_cast<int64_t>(size.size()) - 1);
    return size;
}

class GridSampleOperator final : public Operator {
public:
    explicit GridSampleOperator(const Attributes& node) : settings_(settings_of(node)) {}

    [[nodiscard]] Job job(const Inputs& inputs) const override {
        const Tensor source = inputs[0].tensor();
        const Tensor grid = inputs[1].tensor();
        // The library names the shapes if the grid does not suit the source.
        Shape shape = inputs[0].shape.value();
        for (int axis = 2; axis < std::min(source.rank, grid.rank); ++axis) {
            shape[axis] = grid.shape[axis - 1];
        }
        return {settings_, source, grid, Tensor(source.type, shape)};
    }

    [[nodiscard]] bool is_static(const Inputs& inputs) const override {
        return inputs[0].has_lengths() && inputs[1].has_lengths();
    }

    // Where its lengths are unknown, the grid warps the whole source.
    [[nodiscard]] Job typical_job(const Inputs& inputs) const override {
        Input source = inputs[0].typical(inputs[1].shape ? inputs[1].shape->size() : 4);
        Shape warp = grid_shape(source.shape.value());
        const Shape declared = inputs[1].shape.value_or(warp);
        for (size_t axis = 0; axis < std::min(warp.size(), declared.size()); ++axis) {
            warp[axis] = declared[axis] < 0 ? warp[axis] : declared[axis];
        }
        source.shape->front() = warp.front();
        return job({{source, {inputs[1].onnx_type, warp}}});
    }

private:
    Sample settings_;
};

class AffineGridOperator final : public Operator {
public:
    explicit AffineGridOperator(const Attributes& node) : settings_(settings_of(node)) {}

    [[nodiscard]] Job job(const Inputs& inputs) const override {
        return job_for(inputs[0].tensor(), inputs[1].integers());
    }

    [[nodiscard]] bool is_static(const Inputs& inputs) const override {
        return inputs[0].has_lengths() && inputs[1].has_values();
    }

    [[nodiscard]] Job typical_job(const Inputs& inputs) const override {
        return job_for(Tensor(inputs[0].type(), {1, 2, 3}), {1, 1, 512, 512});
    }

private:
    [[nodiscard]] Job job_for(const Tensor& matrices, const Shape& size) const {
        require(size.size() == 4 || size.size() == 5,
                "size has " + std::to_string(size.size()) + " values: it must have 4 or 5");
        return {settings_, std::nullopt, matrices, Tensor(matrices.type, grid_shape(size))};
    }

    Sample settings_;
};

}  // namespace

std::unique_ptr<Operator> make_grid_sample(const Attributes& node, const Options& /*options*/) {
    return std::make_unique<GridSampleOperator>(node);
}

std::unique_ptr<Operator> make_affine_grid(const Attributes& node, const Options& /*options*/) {
    return std::make_unique<AffineGridOperator>(node);
}

}  // namespace clresample::ort
