// Reading one plane of sixteen windows.
//   INTERLEAVED   the lanes are channels of one pixel, and not pixels of one channel
//   SOURCE_BYTES  the size of an element of the source
#include "cpu/common/windows.cl"

// Steps in the source.
typedef struct {
    int x, y, z;
} Steps;

#ifdef INTERLEAVED

INLINE void load_taps(const global SourceBits* plane, const int* corners, Steps steps, int count,
                      Values taps[TAPS][TAPS]) {
    UNROLL for (int k = 0; k < TAPS * TAPS; ++k) {
        const int kx = k % TAPS, ky = k / TAPS;
        taps[ky][kx] =
            decode_values(load_source(plane + corners[0] + ky * steps.y + kx * steps.x, count));
    }
}

#else

// A pixel's taps along x are adjacent, so one plain load takes them all, which beats any gather.
#define ROW_BYTES (TAPS * SOURCE_BYTES)
#if ROW_BYTES == 1
typedef uchar Row;
#elif ROW_BYTES == 2
typedef ushort Row;
#elif ROW_BYTES == 4
typedef uint Row;
#elif ROW_BYTES == 8
typedef ulong Row;
#else
typedef uint4 Row;
#endif
typedef UNALIGNED(Row) UnalignedRow;

#define FOUR(rows, i) rows[i], rows[i + 1], rows[i + 2], rows[i + 3]

INLINE void part_words(uint16 low, uint16 high, uint16* even, uint16* odd) {
    *even = (uint16)(low.even, high.even);
    *odd = (uint16)(low.odd, high.odd);
}

// Lane i of words[w] becomes word w of rows[i]. A compiler that could see through `zero` would
// put each tap's vector together separately, lane by lane.
INLINE void sort_words(const Row* rows, uint zero, uint16* words) {
#if ROW_BYTES <= 4
    words[0] = (uint16)(FOUR(rows, 0), FOUR(rows, 4), FOUR(rows, 8), FOUR(rows, 12)) ^ zero;
#elif ROW_BYTES == 8
    part_words(as_uint16((ulong8)(FOUR(rows, 0), FOUR(rows, 4))) ^ zero,
               as_uint16((ulong8)(FOUR(rows, 8), FOUR(rows, 12))) ^ zero, words, words + 1);
#else
    uint16 even[2], odd[2];
    part_words((uint16)(FOUR(rows, 0)), (uint16)(FOUR(rows, 4)), even, odd);
    part_words((uint16)(FOUR(rows, 8)), (uint16)(FOUR(rows, 12)), even + 1, odd + 1);
    part_words(even[0], even[1], words, words + 2);
    part_words(odd[0], odd[1], words + 1, words + 3);
#endif
}

INLINE void load_taps(const global SourceBits* plane, const int* corners, Steps steps, int count,
                      Values taps[TAPS][TAPS]) {
    // Volatile keeps the loads out of a gather, and in an order that needs few registers.
    Row rows[TAPS][LANES];
    UNROLL for (int lane = 0; lane < LANES; ++lane) {
        const int corner = ((const volatile int*)corners)[lane];
        UNROLL for (int ky = 0; ky < TAPS; ++ky) {
            rows[ky][lane] =
                ((const volatile global UnalignedRow*)(plane + ky * steps.y + corner))->value;
        }
    }
    UNROLL for (int ky = 0; ky < TAPS; ++ky) {
        uint16 words[4];
        sort_words(rows[ky], steps.x - 1, words);
        UNROLL for (int kx = 0; kx < TAPS; ++kx) {
            const int byte = kx * SOURCE_BYTES;
            taps[ky][kx] = decode_values(CONVERT_TO(SOURCE_RAW, words[byte / 4] >> byte % 4 * 8));
        }
    }
}

#endif
