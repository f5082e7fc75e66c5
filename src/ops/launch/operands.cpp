#include "ops/launch/operands.hpp"

#include "tensor/frame.hpp"
#include "tensor/tensor.hpp"

namespace clrs {

Operands source_operands(const clrs_tensor& source) {
    if (!is_yuv(source)) {
        return {{Slot::source, source}};
    }
    const auto [y, u, v] = planes_of(source);
    // An image of one channel has room for one plane.
    const auto if_room_in = [](const clrs_tensor& plane, Slot slot) {
        return !is_image(plane) || plane.lanes > 1 ? std::optional(slot) : std::nullopt;
    };
    return {{Slot::source, y},
            {Slot::u, u, if_room_in(y, Slot::source)},
            {Slot::v, v, if_room_in(u, Slot::u)}};
}

}  // namespace clrs
