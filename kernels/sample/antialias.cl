// The samples that an antialiased warp takes along one axis of an output pixel.
//   MOST_SAMPLES  1 without antialiasing
#include "lib/base.cl"
#include "sample/parameters.h"

// `step` is the source distance that the pixel covers. One that rounding has put just above a whole
// number, as in a rotation, counts as that number. One that no source is as long as is nonsense.
INLINE int samples_for_step(float step) {
    return step < 0x1p23f ? clamp((int)ceil(step * (1 - 0x1p-16f)), 1, MOST_SAMPLES) : 1;
}

// For a 2-D affine matrix, whose `column` multiplies that axis.
INLINE int samples_for_column(const SampleParameters* p, int axis, float2 column) {
    const float2 step =
        column * p->coordinates.scale[axis] * (float2)(p->axes[0].scale, p->axes[1].scale);
    return samples_for_step(sqrt(step.x * step.x + step.y * step.y));
}

// From the pixel's centre.
#define sample_offset(k, count, spacing) (((k)-0.5f * ((count)-1)) * (spacing))
