#include "sampling/turns.hpp"

#include "common/failure.hpp"

#include <utility>

namespace clrs {

Turn::Turn(const clrs_resize& resize, const clrs_tensor& source)
    : swaps(resize.rotation == 90 || resize.rotation == 270),
      reverses_y(resize.rotation >= 180),
      reverses_x((resize.rotation == 90 || resize.rotation == 180) != (resize.mirror != 0)) {
    require(swaps || resize.rotation == 0 || resize.rotation == 180, "resize.rotation is ",
            resize.rotation, "; it must be 0, 90, 180 or 270");
    const int least_rank = resize.rotation != 0 ? 2 : 1;
    require(is_upright() || (source.rank >= least_rank && source.rank <= CLRS_MAX_RANK),
            "source.rank is ", source.rank, ", but a turn needs 2 to ", CLRS_MAX_RANK, " axes");
}

clrs_tensor with_upright_shape(const clrs_resize& resize, clrs_tensor source) {
    if (Turn(resize, source).swaps) {
        std::swap(source.shape[source.rank - 2], source.shape[source.rank - 1]);
    }
    return source;
}

}  // namespace clrs
