// Weighing a quad: four neighbouring 8-bit taps in one word, the first in the low byte.
//   DOT_PRODUCTS  with INLINE_PTX: the weights are split into three bytes each
#include "common/base.cl"

#ifdef DOT_PRODUCTS

// The sums of the weights' low, middle and high bytes. Only the last are signed.
typedef struct {
    uint low, middle, high;
} QuadSum;

INLINE void add_quad(QuadSum* sum, uint quad, uint4 weights) {
    __asm__("dp4a.u32.u32 %0, %1, %2, %0;" : "+r"(sum->low) : "r"(quad), "r"(weights.x));
    __asm__("dp4a.u32.u32 %0, %1, %2, %0;" : "+r"(sum->middle) : "r"(quad), "r"(weights.y));
    __asm__("dp4a.u32.s32 %0, %1, %2, %0;" : "+r"(sum->high) : "r"(quad), "r"(weights.z));
}

INLINE int total_of(QuadSum sum) {
    return as_int(((sum.high << 8) + sum.middle << 8) + sum.low);
}

#else

typedef struct {
    uint total;
} QuadSum;

// No byte is masked. The host has taken 256 times each weight off the next, which makes up for it.
INLINE void add_quad(QuadSum* sum, uint quad, uint4 weights) {
    sum->total += quad * weights.x + (quad >> 8) * weights.y + (quad >> 16) * weights.z +
                  (quad >> 24) * weights.w;
}

INLINE int total_of(QuadSum sum) {
    return as_int(sum.total);
}

#endif
