// Moving values between lanes.
#include "lib/vectors.cl"

// Lane i of the result is the lane of `from` that the low three bits of lanes[i] name.
INLINE int8 permute(int8 from, int8 lanes) {
#if AVX2
    return __builtin_ia32_permvarsi256(from, lanes);
#else
    return shuffle(from, as_uint8(lanes));
#endif
}

// Lane i is the byte that the low four bits of lanes[i] name: in `low` for the first four lanes,
// and in `high` for the rest.
INLINE int8 pick_bytes(uchar16 low, uchar16 high, int8 lanes) {
#if AVX2
    typedef char Bytes __attribute__((vector_size(32)));
    const int zero_above = 0x80808000;
    return as_int8(
        __builtin_ia32_pshufb256(__builtin_astype((int8)(as_int4(low), as_int4(high)), Bytes),
                                 __builtin_astype(lanes & 15 | zero_above, Bytes)));
#else
    return convert_int8(
        (uchar8)(shuffle(low, convert_uchar4(lanes.lo)), shuffle(high, convert_uchar4(lanes.hi))));
#endif
}

#if AVX512
// Each round moves one bit of the lane's number into the vector's.
INLINE void transpose(int16* square) {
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
}
#else
// Narrower hardware moves lanes cheaply only within fours, and has too few registers for a square.
INLINE void transpose_quarter(const int8* from, int8* to) {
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
            to[8 * side + 4 * r] = ((int16)(pairs[r], pairs[r + 2])).s018945cd;
            to[8 * side + 4 * r + 2] = ((int16)(pairs[r], pairs[r + 2])).s23ab67ef;
        }
    }
}

INLINE void transpose(int16* square) {
    int16 result[LANES];
    UNROLL for (int quarter = 0; quarter < 4; ++quarter) {
        const int down = quarter / 2, across = quarter % 2;
        transpose_quarter((int8*)square + LANES * down + across,
                          (int8*)result + LANES * across + down);
    }
    UNROLL for (int i = 0; i < LANES; ++i) {
        square[i] = result[i];
    }
}
#endif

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
