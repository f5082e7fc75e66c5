// How many samples an antialiased warp takes along one axis of an output pixel.
//   MOST_SAMPLES  1 without antialiasing
#include "lib/base.cl"

// `step` is the source distance that the pixel covers. One that rounding has put just above a whole
// number, as in a rotation, counts as that number. One that no source is as long as is nonsense.
INLINE int samples_for_step(float step) {
    return step < 0x1p23f ? clamp((int)ceil(step * (1 - 0x1p-16f)), 1, MOST_SAMPLES) : 1;
}
