// Weighing a quad: four neighbouring 8-bit taps in one word, the first in the low byte.
//   DOT_PRODUCTS  with INLINE_PTX: the weights are split into three bytes each
#include "lib/base.cl"

#if DOT_PRODUCTS

// The sums of the weights' low, middle and high bytes. Only the last are signed.
typedef struct {
    uint low, middle, high;
} QuadSum;

INLINE void add_quad(QuadSum* sum, uint taps, uint4 weights) {
    TAKES_PATH(dot_products);
    __asm__("dp4a.u32.u32 %0, %1, %2, %0;" : "+r"(sum->low) : "r"(taps), "r"(weights.x));
    __asm__("dp4a.u32.u32 %0, %1, %2, %0;" : "+r"(sum->middle) : "r"(taps), "r"(weights.y));
    __asm__("dp4a.u32.s32 %0, %1, %2, %0;" : "+r"(sum->high) : "r"(taps), "r"(weights.z));
}

INLINE int total_of(QuadSum sum) {
    return as_int((((sum.high << 8) + sum.middle) << 8) + sum.low);
}

#else

typedef struct {
    uint total;
} QuadSum;

// No byte is masked. The host has taken 256 times each weight off the next, which makes up for it.
INLINE void add_quad(QuadSum* sum, uint taps, uint4 weights) {
    sum->total += taps * weights.x + (taps >> 8) * weights.y + (taps >> 16) * weights.z +
                  (taps >> 24) * weights.w;
}

INLINE int total_of(QuadSum sum) {
    return as_int(sum.total);
}

#endif
