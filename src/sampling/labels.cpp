#include "sampling/labels.hpp"

#include "common/failure.hpp"
#include "sampling/field_checks.hpp"
#include "tensor/element_type.hpp"

namespace clrs {
namespace {

// A label passes through float32.
constexpr int64_t most_labels = 1 << 24;

}  // namespace

int compared_axis(const clrs_resize& resize, const clrs_tensor& source) {
    require(resize.channel_axis >= 0 && resize.channel_axis < source.rank,
            "resize.channel_axis is ", resize.channel_axis, ", but the tensors have rank ",
            source.rank);
    return resize.channel_axis;
}

clrs_tensor scores_behind(const clrs_resize& resize, const clrs_tensor& source,
                          clrs_tensor labels) {
    const int axis = compared_axis(resize, source);
    const int64_t channels = resize.channel_order != nullptr
                                 ? resize.channel_count
                                 : source_window_length(resize, source, axis);
    require(labels.shape[axis] == 1, Field{"destination.shape", axis}, " is ", labels.shape[axis],
            ", but an argmax has one channel");
    require(channels > 0, "there are no channels to take the argmax of");
    const char* type = element_type(labels.type).name;
    require(labels.type == CLRS_U8 || labels.type == CLRS_U16 || labels.type == CLRS_I32,
            "destination.type is ", type, ", but labels are u8, u16 or i32");
    const int64_t room = labels.type == CLRS_U8    ? 256
                         : labels.type == CLRS_U16 ? 65536
                                                   : most_labels;
    if (channels > room) {
        fail(labels.type == CLRS_I32 ? CLRS_OVER_LIMIT : CLRS_INVALID, "the labels of ", channels,
             " channels do not fit: ", type, " holds those of ", room);
    }
    labels.shape[axis] = channels;
    labels.type = CLRS_F32;
    return labels;
}

}  // namespace clrs
