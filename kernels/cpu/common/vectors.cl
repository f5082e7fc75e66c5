// Vectors of sixteen lanes, at any address. Where the compiler targets x86, its builtins stand in
// for what OpenCL C can only say lane by lane.
#include "common/base.cl"

#define LANES 16

#if defined(__clang__) && defined(__AVX512BW__) && defined(__AVX512VL__)
#define AVX512
#elif defined(__clang__) && defined(__AVX2__) && defined(__FMA__) && defined(__F16C__)
#define AVX2
#endif

// A packed struct promises no alignment, and unlike vload16 it is one access on every driver.
#define UNALIGNED(type)                         \
    struct __attribute__((packed, may_alias)) { \
        type value;                             \
    }

// load_T and store_T move the first `count` lanes and touch no other byte. The rest load as zero.
#ifdef AVX512
#define DEFINE_PARTS(type, signed_type, builtin)                                                \
    INLINE type##16 load_part_##type(const global type* from, int count) {                      \
        return as_##type##16(__builtin_ia32_loaddqu##builtin##_mask(                            \
            (const void*)(size_t)from, (signed_type##16)0, (1 << count) - 1));                  \
    }                                                                                           \
    INLINE void store_part_##type(type##16 lanes, global type* to, int count) {                 \
        __builtin_ia32_storedqu##builtin##_mask((void*)(size_t)to, as_##signed_type##16(lanes), \
                                                (1 << count) - 1);                              \
    }
#else
#define DEFINE_PARTS(type, signed_type, builtin)                                \
    INLINE type##16 load_part_##type(const global type* from, int count) {      \
        type##16 lanes = 0;                                                     \
        ROLLED for (int lane = 0; lane < count; ++lane) {                       \
            ((type*)&lanes)[lane] = from[lane];                                 \
        }                                                                       \
        return lanes;                                                           \
    }                                                                           \
    INLINE void store_part_##type(type##16 lanes, global type* to, int count) { \
        ROLLED for (int lane = 0; lane < count; ++lane) {                       \
            to[lane] = ((const type*)&lanes)[lane];                             \
        }                                                                       \
    }
#endif

#define DEFINE_ACCESS(type, signed_type, builtin)                                  \
    DEFINE_PARTS(type, signed_type, builtin)                                       \
    typedef UNALIGNED(type##16) Unaligned_##type##16;                              \
    INLINE type##16 load_##type(const global type* from, int count) {              \
        return count == LANES ? ((const global Unaligned_##type##16 *)from)->value \
                              : load_part_##type(from, count);                     \
    }                                                                              \
    INLINE void store_##type(type##16 lanes, global type* to, int count) {         \
        if (count == LANES) {                                                      \
            ((global Unaligned_##type##16 *)to)->value = lanes;                    \
        } else {                                                                   \
            store_part_##type(lanes, to, count);                                   \
        }                                                                          \
    }

DEFINE_ACCESS(uchar, char, qi128)
DEFINE_ACCESS(ushort, short, hi256)
DEFINE_ACCESS(uint, int, si512)

// PoCL's own conversions, roundings and multiply-adds are not all single instructions.
#ifdef __clang__
#define CONVERT(type, lanes) __builtin_convertvector(lanes, type##16)
#else
#define CONVERT(type, lanes) JOIN(convert_, type##16)(lanes)
#endif

#ifdef AVX512
#define round_down(lanes) __builtin_ia32_rndscaleps_mask(lanes, 9, (float16)0, -1, 4)
#define round_to_even(lanes) __builtin_ia32_rndscaleps_mask(lanes, 8, (float16)0, -1, 4)
#define fused(a, b, c) __builtin_ia32_vfmaddps512_mask(a, (float16)(b), (float16)(c), -1, 4)
#elif defined(AVX2)
#define DEFINE_ROUNDING(name, mode)                                  \
    INLINE float16 name(float16 lanes) {                             \
        return (float16)(__builtin_ia32_roundps256(lanes.lo, mode),  \
                         __builtin_ia32_roundps256(lanes.hi, mode)); \
    }
DEFINE_ROUNDING(round_down, 9)
DEFINE_ROUNDING(round_to_even, 8)
INLINE float16 fused_halves(float16 a, float16 b, float16 c) {
    return (float16)(__builtin_ia32_vfmaddps256(a.lo, b.lo, c.lo),
                     __builtin_ia32_vfmaddps256(a.hi, b.hi, c.hi));
}
#define fused(a, b, c) fused_halves(a, (float16)(b), (float16)(c))
#else
#define round_down floor
#define round_to_even rint
#define fused(a, b, c) fma(a, (float16)(b), (float16)(c))
#endif

// NaN becomes `low`.
INLINE float16 confine(float16 lanes, float low, float high) {
    lanes = lanes > low ? lanes : low;
    return lanes < high ? lanes : high;
}

INLINE int16 confine_int(int16 lanes, int low, int high) {
    lanes = lanes > low ? lanes : low;
    return lanes < high ? lanes : high;
}

// A hint that is never an access, so any address will do.
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
#define fetch_early(address) __builtin_prefetch((const void*)(size_t)(address))
#else
#define fetch_early(address)
#endif
