// Moving values between lanes.
#include "cpu/common/vectors.cl"

#ifdef AVX2
INLINE int8 permute_half(int16 from, int8 lanes) {
    return lanes << 28 < 0 ? __builtin_ia32_permvarsi256(from.hi, lanes)
                           : __builtin_ia32_permvarsi256(from.lo, lanes);
}
#endif

// Lane i of the result is the lane of `from` that the low four bits of lanes[i] name.
INLINE int16 permute(int16 from, int16 lanes) {
#ifdef AVX512
    return __builtin_ia32_permvarsi512(from, lanes);
#elif defined(AVX2)
    return (int16)(permute_half(from, lanes.lo), permute_half(from, lanes.hi));
#else
    return shuffle(from, as_uint16(lanes));
#endif
}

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

INLINE int4 sort_quarter(int4 words) {
    return as_int4(as_uchar16(words).s048c159d26ae37bf);
}

// Byte 0 of every word, then byte 1 of every word, and so on.
INLINE int16 sort_bytes(int16 words) {
#ifdef AVX512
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
