// A plain work-item makes four channels of a pixel at once, as the lanes of a vector.
//   PAIRED_WORDS  an element has eight bytes
#include "lib/values.cl"

#if PAIRED_WORDS
typedef uint8 Values;
#define LANE_0 s01
#define LANE_1 s23
#define LANE_2 s45
#define LANE_3 s67
#else
#if COPY_BITS
typedef uint4 Values;
#elif FIXED_POINT
typedef int4 Values;
#else
typedef float4 Values;
#endif
#define LANE_0 s0
#define LANE_1 s1
#define LANE_2 s2
#define LANE_3 s3
#endif

#define lane_numbers ((int4)(0, 1, 2, 3))

// `index` steps on from `place`. Phones multiply 24 bits several times faster than 32, and no image
// is that wide.
INLINE int2 step_in_image(int2 place, Step step, int index) {
    return mad24((int2)index, to_texels(step), place);
}

INLINE Index step_in_buffer(Index place, Step step, int index) {
    return place + index * to_index(step);
}
