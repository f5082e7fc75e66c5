// Vectors of sixteen lanes, at any address. Where the compiler targets x86, its builtins stand in
// for what OpenCL C can only say lane by lane.
#include "lib/base.cl"
#include "lib/vectors.h"

#if defined(__clang__) && defined(__AVX2__) && defined(__FMA__) && defined(__F16C__)
#define AVX2 1
#else
#define AVX2 0
#endif
// From this version on, generic builtins take the place of some of x86's.
#if AVX2
#define CLANG_22 (__clang_major__ >= 22)
#else
#define CLANG_22 0
#endif
#if AVX2 && defined(__AVX512BW__) && defined(__AVX512VL__)
#define AVX512 1
#else
#define AVX512 0
#endif

// A packed struct promises no alignment, and unlike vload16 it is one access on every driver.
#define UNALIGNED(type)                         \
    struct __attribute__((packed, may_alias)) { \
        type value;                             \
    }

// load_T and store_T move the first `count` lanes and touch no other byte. The rest load as zero.
#if AVX512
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
// Each bit of `count` stands for a piece of that many lanes.
#define PIECE(type, address) (((global UNALIGNED(type)*)(address))->value)
#define DEFINE_PARTS(type, signed_type, builtin)                                     \
    INLINE type##16 load_part_##type(const global type* from, int count) {           \
        type##16 lanes = 0;                                                          \
        if (count & 1) {                                                             \
            lanes.s0 = from[count - 1];                                              \
        }                                                                            \
        if (count & 2) {                                                             \
            lanes.s0123 = (type##4)(PIECE(type##2, from + (count & 12)), lanes.s01); \
        }                                                                            \
        if (count & 4) {                                                             \
            lanes.lo = (type##8)(PIECE(type##4, from + (count & 8)), lanes.s0123);   \
        }                                                                            \
        if (count & 8) {                                                             \
            lanes = (type##16)(PIECE(type##8, from), lanes.lo);                      \
        }                                                                            \
        return lanes;                                                                \
    }                                                                                \
    INLINE void store_part_##type(type##16 lanes, global type* to, int count) {      \
        type##8 rest = lanes.lo;                                                     \
        if (count & 8) {                                                             \
            PIECE(type##8, to) = rest;                                               \
            rest = lanes.hi;                                                         \
        }                                                                            \
        if (count & 4) {                                                             \
            PIECE(type##4, to + (count & 8)) = rest.lo;                              \
            rest.lo = rest.hi;                                                       \
        }                                                                            \
        if (count & 2) {                                                             \
            PIECE(type##2, to + (count & 12)) = rest.s01;                            \
            rest.s01 = rest.s23;                                                     \
        }                                                                            \
        if (count & 1) {                                                             \
            to[count - 1] = rest.s0;                                                 \
        }                                                                            \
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

#if AVX512
#define round_down(lanes) __builtin_ia32_rndscaleps_mask(lanes, 9, (float16)0, -1, 4)
#define round_to_even(lanes) __builtin_ia32_rndscaleps_mask(lanes, 8, (float16)0, -1, 4)
#define fused(a, b, c) __builtin_ia32_vfmaddps512_mask(a, (float16)(b), (float16)(c), -1, 4)
#elif AVX2
#define DEFINE_ROUNDING(name, mode)                                  \
    INLINE float16 name(float16 lanes) {                             \
        return (float16)(__builtin_ia32_roundps256(lanes.lo, mode),  \
                         __builtin_ia32_roundps256(lanes.hi, mode)); \
    }
DEFINE_ROUNDING(round_down, 9)
DEFINE_ROUNDING(round_to_even, 8)
INLINE float16 fused_halves(float16 a, float16 b, float16 c) {
#if CLANG_22
    return __builtin_elementwise_fma(a, b, c);
#else
    return (float16)(__builtin_ia32_vfmaddps256(a.lo, b.lo, c.lo),
                     __builtin_ia32_vfmaddps256(a.hi, b.hi, c.hi));
#endif
}
#define fused(a, b, c) fused_halves(a, (float16)(b), (float16)(c))
#else
#define round_down floor
#define round_to_even rint
#define fused(a, b, c) fma(a, (float16)(b), (float16)(c))
#endif

// Whether the top bit is set in all of eight lanes.
#if AVX2
#define every_lane(truths) (__builtin_ia32_movmskps256(as_float8(truths)) == 255)
#else
#define every_lane all
#endif

// These hide where a value came from, and fix when it is made. LLVM would otherwise take vectors
// apart, merge loads into gathers, and keep more alive than there are registers for.
#if AVX2
#define conceal_vector(vector) __asm__ volatile("" : "+x"(vector))
#define conceal_address(address) __asm__ volatile("" : "+r"(address))
#else
#define conceal_vector(vector)
#define conceal_address(address)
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

#define CPU_CACHE_LINE 64

// A store past the caches, which spares reading the line first. `to` is aligned to the vector.
#if AVX2
#define stream(lanes, to) __builtin_nontemporal_store(lanes, to)
#define end_streams() __builtin_ia32_sfence()
#else
#define stream(lanes, to) (*(to) = (lanes))
#define end_streams()
#endif
