// Loading one row of each of eight windows. A pixel's taps along x are adjacent, so one plain load
// takes them all, which beats any gather.
//   ROW_BYTES  1, 2, 4, 8 or 16
#include "lib/vector_elements.cl"

#if ROW_BYTES == 1
typedef uchar Row;
#elif ROW_BYTES == 2
typedef ushort Row;
#elif ROW_BYTES == 4
typedef uint Row;
#elif ROW_BYTES == 8 && AVX2
typedef double Row;  // only a floating-point load can fill the upper half of a register
#elif ROW_BYTES == 8
typedef ulong Row;
#else
typedef uint4 Row;
#endif
typedef UNALIGNED(Row) UnalignedRow;

// The rows of as many pixels as fill sixteen bytes.
INLINE uint4 load_rows(const global SourceBits* from, const int* corners) {
#define ROW(pixel) ((const global UnalignedRow*)(from + corners[pixel]))->value
#if ROW_BYTES <= 4
    uint4 rows = (uint4)(ROW(0), ROW(1), ROW(2), ROW(3));
#elif ROW_BYTES == 8 && AVX2
    uint4 rows = as_uint4((double2)(ROW(0), ROW(1)));
#elif ROW_BYTES == 8
    uint4 rows = as_uint4((ulong2)(ROW(0), ROW(1)));
#else
    uint4 rows = ROW(0);
#endif
    if (ROW_BYTES < 16) {
        conceal_vector(rows);
    }
    return rows;
}

// Those of pixel `first` and its neighbours, then those four pixels on.
INLINE uint8 load_far_rows(const global SourceBits* from, const int* corners, int first) {
    uint8 rows = (uint8)(load_rows(from, corners + first), load_rows(from, corners + first + 4));
    conceal_vector(rows);
    return rows;
}

// The even and the odd words of each four, which is a single instruction for each.
INLINE void part_words(uint8 first, uint8 second, uint8* even, uint8* odd) {
    *even = ((uint16)(first, second)).s028a46ce;
    *odd = ((uint16)(first, second)).s139b57df;
}

// Lane i of words[w] becomes word w of the row at corners[i].
INLINE void load_words(const global SourceBits* from, const int* corners, uint8* words) {
    conceal_address(from);
#if ROW_BYTES <= 4
    words[0] = load_far_rows(from, corners, 0);
#elif ROW_BYTES == 8
    part_words(load_far_rows(from, corners, 0), load_far_rows(from, corners, 2), words, words + 1);
#else
    uint8 even[2], odd[2];
    part_words(load_far_rows(from, corners, 0), load_far_rows(from, corners, 1), even, odd);
    part_words(load_far_rows(from, corners, 2), load_far_rows(from, corners, 3), even + 1, odd + 1);
    part_words(even[0], even[1], words, words + 2);
    part_words(odd[0], odd[1], words + 1, words + 3);
#endif
}
