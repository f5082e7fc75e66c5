#include "operator.hpp"

namespace clresample::ort {
namespace {

// A two-stage detector shares about 1,000 boxes among four feature maps.
constexpr int64_t typical_box_count = 256;

Sample roi_settings(const Attributes& node) {
    const bool aligned =
        node.version() >= 16 && node.choice("coordinate_transformation_mode",
                                            {{"half_pixel", 1}, {"output_half_pixel", 0}}) != 0;
    const int64_t ratio = node.integer("sampling_ratio", 0);
    require(ratio >= 0 && ratio <= INT32_MAX, "sampling_ratio is " + std::to_string(ratio));
    Sample settings = Sample::roi_align(
        CLRS_LIKE_ONNXRUNTIME, node.number("spatial_scale", 1), static_cast<int32_t>(ratio),
        aligned, node.choice("mode", {{"avg", CLRS_POOL_AVERAGE}, {"max", CLRS_POOL_MAX}}));
    settings.batch_index_bytes = sizeof(int64_t);
    return settings;
}

class RoiAlignOperator final : public Operator {
public:
    explicit RoiAlignOperator(const Attributes& node)
        : settings_(roi_settings(node)),
          height_(node.integer("output_height", 1)),
          width_(node.integer("output_width", 1)) {}

    [[nodiscard]] Job job(const Inputs& inputs) const override {
        const Tensor source = inputs[0].tensor();
        const Tensor boxes = inputs[1].tensor();
        const int64_t count = boxes.shape[0];
        require(inputs[2].shape == Shape{count}, "batch_indices must have one value for each of " +
                                                     std::to_string(count) + " boxes");
        for (const int64_t index : inputs[2].has_values() ? inputs[2].integers() : Shape()) {
            if (index < 0 || index >= source.shape[0]) {
                throw Ort::Exception("a batch index is " + std::to_string(index) +
                                         ", and the batch is " + std::to_string(source.shape[0]),
                                     ORT_INVALID_ARGUMENT);
            }
        }
        return {settings_, source, boxes,
                Tensor(source.type, {count, source.shape[1], height_, width_})};
    }

    [[nodiscard]] bool is_static(const Inputs& inputs) const override {
        return inputs[0].has_lengths() && inputs[1].has_lengths() && inputs[2].has_lengths();
    }

    [[nodiscard]] Job typical_job(const Inputs& inputs) const override {
        const bool counted = inputs[2].has_lengths();
        const int64_t count = counted ? static_cast<int64_t>(inputs[2].count()) : typical_box_count;
        return job({{inputs[0].typical(4),
                     {inputs[1].onnx_type, Shape{count, 4}},
                     {inputs[2].onnx_type, Shape{count}}}});
    }

private:
    Sample settings_;
    int64_t height_, width_;
};

}  // namespace

std::unique_ptr<Operator> make_roi_align(const Attributes& node, const Options& /*options*/) {
    return std::make_unique<RoiAlignOperator>(node);
}

}  // namespace clresample::ort
