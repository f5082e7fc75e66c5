// Quarter turns and mirroring, as what they do to the source's last two axes.
#pragma once

#include <clresample/clresample.h>

namespace clrs {

// The axes are swapped first. Then the upright picture's may run backwards.
struct Turn {
    bool swaps = false;
    bool reverses_y = false;
    bool reverses_x = false;

    Turn(const clrs_resize& resize, const clrs_tensor& source);
    [[nodiscard]] bool is_upright() const { return !swaps && !reverses_y && !reverses_x; }
};

// Only the shape is turned.
clrs_tensor with_upright_shape(const clrs_resize& resize, clrs_tensor source);

}  // namespace clrs
