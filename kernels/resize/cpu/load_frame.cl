// From a YUV frame to vectors of each colour, as if the source were planar RGB.
//   LUMA_STEP, CHROMA_STEP  samples from one to the next in a row: 1 or 2, and 1, 2 or 4
// Other options: those of lib/frame.cl.
#include "resize/cpu/tile.cl"

#if SOURCE_YUV
#include "lib/frame.cl"

// Narrowing to bytes clips for nothing, so that is left until then.
#define UNCLIPPED(colour, low, high) (colour)
DEFINE_COLOUR_OF(int16, float16, UNCLIPPED)

typedef struct {
    const global SourceBits *y, *u, *v;
} FrameRow;

INLINE FrameRow moved(FrameRow row, const global FrameAxis* way, int index) {
    const int pixel = way->start + (index ^ way->reversal);
    return (FrameRow){row.y + pixel * to_index(way->steps[0]),
                      row.u + (pixel >> way->chroma_shift) * to_index(way->steps[1]),
                      row.v + (pixel >> way->chroma_shift) * to_index(way->steps[2])};
}

INLINE FrameRow top_of_frame(TABLES, const CpuResizeParameters* p, const Tile* tile) {
    return moved((FrameRow){tile->source, tile->u, tile->v}, FRAME->ways + p->batch.source_step.x,
                 tile->frame);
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
    if (sizeof(SourceBits) == 1) {
        const int16 lanes = (int16)(0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7) * CHROMA_STEP;
        const uchar16 bytes = CONVERT(uchar, first);
        return (int16)(pick_bytes(bytes, bytes, lanes.lo), pick_bytes(bytes, bytes, lanes.hi));
    }
    return CONVERT(int, CHROMA_STEP == 1 ? first.s0011223344556677 : first.s0022446688aaccee);
#endif
}

// `x` is even, and the row has `pixels` from there on.
INLINE void load_colours(const global Colours* colours, FrameRow row, int x, int pixels,
                         LineVector* rgb) {
    TAKES_PATH(converted_vectors);
    const int16 y = load_luma(row.y + x * LUMA_STEP, pixels);
    const int16 u = load_chroma(row.u + (x >> 1) * CHROMA_STEP, pixels);
    const int16 v = load_chroma(row.v + (x >> 1) * CHROMA_STEP, pixels);
    // Red has no U in it, and blue no V.
    const int16 none = NO_CHROMA;
    UNROLL for (int c = 0; c < 3; ++c) {
        const int16 colour = colour_of(colours, c, y, c == 0 ? none : u, c == 2 ? none : v);
#if BYTE_LINES
        rgb[c] = saturate_to_bytes(colour);
#else
        rgb[c] = values_of(confine_int(colour, 0, WHITE));
#endif
    }
}

#endif
