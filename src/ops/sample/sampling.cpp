#include "ops/sample/sampling.hpp"

namespace clrs {

bool Sampling::blends_a_picture() const {
    const int64_t bytes = source.shape[1];
    return samples_elements() && sample.filter == CLRS_FILTER_LINEAR &&
           (sample.antialias == 0 || sample.warp != CLRS_WARP_PERSPECTIVE) && rank() == 2 &&
           source.type == CLRS_U8 && bytes >= 3 && bytes <= 4 && source.strides[3] == bytes &&
           is_adjacent(source, 1) && source.packed_axis < 0 && !is_image(destination) &&
           destination.packed_axis < 0 && destination.shape[1] <= 4;
}

std::optional<clrs_tensor> Sampling::batch_indices() const {
    if (sample.batch_index_bytes == 0) {
        return std::nullopt;
    }
    clrs_tensor list{};
    list.type = sample.batch_index_bytes == 8 ? CLRS_I64 : CLRS_I32;
    list.rank = 1;
    list.packed_axis = -1;
    list.lanes = 1;
    list.shape[0] = coordinates.shape[0];
    list.strides[0] = sample.batch_index_bytes;
    return checked_tensor(list, "batch_indices");
}

}  // namespace clrs
