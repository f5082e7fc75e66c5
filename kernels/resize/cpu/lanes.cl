// Moving values between lanes, and arithmetic on their halves.
#include "lib/vectors.cl"

// Lane i of the result is the lane of `from` that the low three bits of lanes[i] name.
INLINE int8 permute(int8 from, int8 lanes) {
#if AVX2
    return __builtin_ia32_permvarsi256(from, lanes);
#else
    return shuffle(from, as_uint8(lanes));
#endif
}

#if AVX2
typedef char Bytes32 __attribute__((vector_size(32)));
#define shuffle_bytes(low, high, choices)                                                        \
    as_int8(                                                                                     \
        __builtin_ia32_pshufb256(__builtin_astype((int8)(as_int4(low), as_int4(high)), Bytes32), \
                                 __builtin_astype(choices, Bytes32)))
#endif

// Lane i is the byte that the low four bits of lanes[i] name: in `low` for the first four lanes,
// and in `high` for the rest.
INLINE int8 pick_bytes(uchar16 low, uchar16 high, int8 lanes) {
#if AVX2
    return shuffle_bytes(low, high, lanes & 15 | (int)0x80808000);
#else
    return convert_int8(
        (uchar8)(shuffle(low, convert_uchar4(lanes.lo)), shuffle(high, convert_uchar4(lanes.hi))));
#endif
}

// The same, with the byte `distance` further on in the lane's upper half.
INLINE int8 pick_pairs(uchar16 low, uchar16 high, int8 lanes, int distance) {
#if AVX2
    return shuffle_bytes(low, high, lanes & 15 | (lanes + distance & 15) << 16 | (int)0x80008000);
#else
    return pick_bytes(low, high, lanes) | pick_bytes(low, high, lanes + distance) << 16;
#endif
}

// The sum of the products of both halves of a lane, none of which is negative.
INLINE int8 multiply_pairs(int8 a, int8 b) {
#if AVX2
    return __builtin_ia32_pmaddwd256(as_short16(a), as_short16(b));
#else
    return (a & 0xffff) * (b & 0xffff) + (a >> 16) * (b >> 16);
#endif
}

// a * b >> 16, where both fit in 15 bits.
INLINE int16 high_product(int16 a, int b) {
#if AVX2
    return (int16)(as_int8(__builtin_ia32_pmulhw256(as_short16(a.lo), (short16)(short)b)),
                   as_int8(__builtin_ia32_pmulhw256(as_short16(a.hi), (short16)(short)b)));
#else
    return a * b >> 16;
#endif
}

INLINE uchar16 saturate_to_bytes(int16 lanes) {
#if AVX2
    const short16 shorts = __builtin_ia32_packssdw256(lanes.lo, lanes.hi);
    return as_uchar16(as_int8(__builtin_ia32_packuswb256(shorts, shorts)).s0415);
#else
    return convert_uchar16_sat(lanes);
#endif
}

#if AVX512
// Each round moves one bit of the lane's number into the vector's.
INLINE void transpose_into(int16* square, int16* to, size_t pitch) {
    UNROLL for (int round = 0; round < 4; ++round) {
        int16 next[LANES];
        UNROLL for (int i = 0; i < LANES / 2; ++i) {
            next[i] = (int16)(square[2 * i].even, square[2 * i + 1].even);
            next[i + LANES / 2] = (int16)(square[2 * i].odd, square[2 * i + 1].odd);
        }
        UNROLL for (int i = 0; i < LANES; ++i) {
            square[i] = next[i];
        }
    }
    UNROLL for (int i = 0; i < LANES; ++i) {
        to[i * pitch] = square[i];
    }
}
#else
// Narrower hardware moves lanes cheaply only within fours, and has too few registers for a square.
INLINE void transpose_quarter(const int8* from, int8* to, size_t pitch) {
    UNROLL for (int side = 0; side < 2; ++side) {
        int8 rows[4], pairs[4];
        UNROLL for (int r = 0; r < 4; ++r) {
            rows[r] =
                (int8)(((const int4*)from)[4 * r + side], ((const int4*)from)[4 * r + 16 + side]);
        }
        UNROLL for (int r = 0; r < 4; r += 2) {
            pairs[r] = ((int16)(rows[r], rows[r + 1])).s08194c5d;
            pairs[r + 1] = ((int16)(rows[r], rows[r + 1])).s2a3b6e7f;
        }
        UNROLL for (int r = 0; r < 2; ++r) {
            to[(8 * side + 4 * r) * pitch] = ((int16)(pairs[r], pairs[r + 2])).s018945cd;
            to[(8 * side + 4 * r + 2) * pitch] = ((int16)(pairs[r], pairs[r + 2])).s23ab67ef;
        }
    }
}

INLINE void transpose_into(int16* square, int16* to, size_t pitch) {
    UNROLL for (int quarter = 0; quarter < 4; ++quarter) {
        const int down = quarter % 2, across = quarter / 2;
        transpose_quarter((int8*)square + LANES * down + across,
                          (int8*)to + LANES * across * pitch + down, pitch);
    }
}
#endif

INLINE void transpose(int16* square) {
    int16 result[LANES];
    transpose_into(square, result, 1);
    UNROLL for (int i = 0; i < LANES; ++i) {
        square[i] = result[i];
    }
}

INLINE int4 sort_quarter(int4 words) {
    return as_int4(as_uchar16(words).s048c159d26ae37bf);
}

// Byte 0 of every word, then byte 1 of every word, and so on.
INLINE int16 sort_bytes(int16 words) {
#if AVX512
    typedef char Bytes __attribute__((vector_size(64)));
    const int4 order = (int4)(0x0c080400, 0x0d090501, 0x0e0a0602, 0x0f0b0703);
    words = as_int16(
        __builtin_ia32_pshufb512(__builtin_astype(words, Bytes),
                                 __builtin_astype((int16)(order, order, order, order), Bytes)));
#else
    words = (int16)(sort_quarter(words.s0123), sort_quarter(words.s4567), sort_quarter(words.s89ab),
                    sort_quarter(words.scdef));
#endif
    return words.s048c159d26ae37bf;
}
