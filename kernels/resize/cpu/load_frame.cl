// From a YUV frame to vectors of one colour, as if the source were planar RGB.
//   LUMA_STEP, CHROMA_STEP  samples from one to the next in a row: 1 or 2, and 1, 2 or 4
// Other options: those of lib/frame.cl.
#include "resize/cpu/tile.cl"

#if SOURCE_YUV
#include "lib/frame.cl"

DEFINE_COLOUR_OF(int16, float16, confine_int)

typedef JOIN(SOURCE_RAW, 16) Samples;

typedef struct {
    const global SourceBits *y, *u, *v;
} FrameRow;

INLINE FrameRow moved(FrameRow row, const global FrameAxis* way, int index) {
    const int pixel = way->start + (index ^ way->reversal);
    return (FrameRow){row.y + pixel * to_index(way->steps[0]),
                      row.u + (pixel >> way->chroma_shift) * to_index(way->steps[1]),
                      row.v + (pixel >> way->chroma_shift) * to_index(way->steps[2])};
}

// Vector `number` from `from` on, in a row that has `left` elements from there.
INLINE Samples samples_at(const global SourceBits* from, int number, int left) {
    left -= number * LANES;
    return left > 0 ? load_source(from + number * LANES, min(left, LANES)) : (Samples)0;
}

INLINE int16 load_luma(const global SourceBits* from, int pixels) {
    const int left = (pixels - 1) * LUMA_STEP + 1;
    const Samples first = samples_at(from, 0, left);
    return CONVERT(int,
                   LUMA_STEP == 1 ? first : (Samples)(first.even, samples_at(from, 1, left).even));
}

INLINE int16 load_chroma(const global SourceBits* from, int pixels) {
    const int left = (pixels - 1) / 2 * CHROMA_STEP + 1;
    const Samples first = samples_at(from, 0, left);
#if CHROMA_STEP == 4
    return CONVERT(int, (Samples)(first.s004488cc, samples_at(from, 1, left).s004488cc));
#else
    return CONVERT(int, CHROMA_STEP == 1 ? first.s0011223344556677 : first.s0022446688aaccee);
#endif
}

// `x` is even, and `width` is the frame's.
INLINE Samples load_colour(const global Colours* colours, int channel, FrameRow row, int x,
                           int width) {
    TAKES_PATH(converted_vectors);
    const int pixels = width - x;
    return CONVERT_TO(SOURCE_RAW,
                      colour_of(colours, channel, load_luma(row.y + x * LUMA_STEP, pixels),
                                load_chroma(row.u + x / 2 * CHROMA_STEP, pixels),
                                load_chroma(row.v + x / 2 * CHROMA_STEP, pixels)));
}

#endif
