#include "ops/sample/sampling.hpp"

namespace clrs {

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
