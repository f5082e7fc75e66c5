// Turning YUV into RGB, for single values and for vectors of them.
//   SOURCE_YUV   whose arithmetic: YUV_EXACT, YUV_OPENCV or YUV_LIBYUV; 0 for any other source
//   FRAME_TABLE  the position of the Frame in the tables
#include "lib/base.cl"
#include "lib/frame.h"

#define FRAME ((const global Frame*)(tables + FRAME_TABLE))

// P010 has its 10 bits at the top of 16.
#define SPARE_BITS (sizeof(SourceBits) == 2 ? 6 : 0)
#define NO_CHROMA (sizeof(SourceBits) == 2 ? 512 : 128)
#define WHITE (sizeof(SourceBits) == 2 ? 65535 : 255)

// The float WHOLE_FLOAT + n has the bits WHOLE_BITS + n, which spares a GPU its slow conversions.
#define WHOLE_BITS 0x4b400000
#define WHOLE_FLOAT 0x1.8p23f
#define colour_to_float(colour) (as_float((colour) + WHOLE_BITS) - WHOLE_FLOAT)

// Defines `colour_of` for the types Ints and Floats, with `CLIP` to clamp the former. It gives one
// of R, G and B as an integer.
#if SOURCE_YUV == YUV_EXACT
#define DEFINE_COLOUR_OF(Ints, Floats, CLIP)                                                    \
    INLINE Floats less_zero(Ints sample, int zero) {                                            \
        return as_##Floats((sample >> SPARE_BITS) + WHOLE_BITS) - as_float(zero + WHOLE_BITS);  \
    }                                                                                           \
    INLINE Ints colour_of(const global Colours* colours, int channel, Ints y, Ints u, Ints v) { \
        const Floats sum = less_zero(y, colours->black) * as_float(colours->luma_gain) +        \
                           less_zero(u, NO_CHROMA) * as_float(colours->u_weights[channel]) +    \
                           less_zero(v, NO_CHROMA) * as_float(colours->v_weights[channel]);     \
        return CLIP(as_##Ints(sum + WHOLE_FLOAT), WHOLE_BITS, WHOLE_BITS + WHITE) - WHOLE_BITS; \
    }
#else
#define LUMA_SHIFT (SOURCE_YUV == YUV_LIBYUV ? 16 : 0)
#define COLOUR_SHIFT (SOURCE_YUV == YUV_LIBYUV ? 6 : 20)
#define DEFINE_COLOUR_OF(Ints, Floats, CLIP)                                                    \
    INLINE Ints colour_of(const global Colours* colours, int channel, Ints y, Ints u, Ints v) { \
        const Ints lit = y > colours->black ? y - colours->black : (Ints)0;                     \
        const Ints luma = (lit * colours->luma_gain >> LUMA_SHIFT) + colours->luma_bias;        \
        return CLIP((luma + (u - NO_CHROMA) * colours->u_weights[channel] +                     \
                     (v - NO_CHROMA) * colours->v_weights[channel]) >>                          \
                        COLOUR_SHIFT,                                                           \
                    0, WHITE);                                                                  \
    }
#endif
