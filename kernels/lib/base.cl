// Numbering work-items and measuring memory. The host defines every option, so test them with #if.
//   GROUP_SIZE       the work-group's size
//   REQUIRED_GROUP   tell the compiler so
//   COMPILER_HINTS   say what to unroll
//   FORCED_INLINING  inline every function
//   FMA              how a fused multiply-add is done: FMA_NATIVE, FMA_EMULATED or FMA_UNFUSED
//   WIDE_INDICES     items or elements need 64 bits
//   PARAMETER_BYTES  what the host takes the kernel's parameters to be
//   LOCAL_BYTES      and its local arrays
//   TRACE            print the name of each path that a work-item takes, for tests
#include "lib/launch.h"

#if FORCED_INLINING
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE static inline
#endif
#if COMPILER_HINTS
#define UNROLL _Pragma("unroll")
#define ROLLED _Pragma("unroll 1")
#else
#define UNROLL
#define ROLLED
#endif
// PoCL 7's compiler can crash on a partly unrolled loop in a kernel with barriers.
#if defined(POCL_DEVICE_ADDRESS_BITS) || !COMPILER_HINTS
#define UNROLL_BY_4 ROLLED
#else
#define UNROLL_BY_4 _Pragma("unroll 4")
#endif
#if REQUIRED_GROUP
#define KERNEL kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void
#else
#define KERNEL kernel void
#endif

#define TABLES const global int* restrict tables

#define STATIC_ASSERT(condition) (void)sizeof(char[(condition) ? 1 : -1])
#define AGREE_WITH_HOST(parameters, local_bytes) \
    STATIC_ASSERT(sizeof(parameters) == PARAMETER_BYTES && (local_bytes) == LOCAL_BYTES)

#if TRACE && INLINE_PTX
// NVIDIA's driver keeps only the last few thousand lines.
#define TAKES_PATH(name) \
    (void)((get_local_id(0) == 0 || get_num_groups(0) < 4) && printf(#name "\n"))
#elif TRACE
#define TAKES_PATH(name) printf(#name "\n")
#else
#define TAKES_PATH(name) (void)0
#endif

#define JOIN_TOKENS(a, b) a##b
#define JOIN(a, b) JOIN_TOKENS(a, b)

INLINE uint divide_narrow(uint number, Divider by) {
    return (mul_hi(number, by.multiplier) + number) >> by.shift;
}

#if WIDE_INDICES
typedef long Index;
typedef ulong Item;
INLINE Index to_index(Step step) {
    return upsample(step.y, (uint)step.x);
}
INLINE Item group_number(void) {
    return (Item)get_group_id(1) * get_num_groups(0) + get_group_id(0);
}
INLINE Item divide(Item number, Divider by) {
    return number <= INT_MAX ? divide_narrow((uint)number, by) : number / by.value;
}
#else
typedef int Index;
typedef uint Item;
INLINE Index to_index(Step step) {
    return step.x;
}
INLINE Item group_number(void) {
    return get_group_id(0);
}
INLINE Item divide(Item number, Divider by) {
    return divide_narrow(number, by);
}
#endif

INLINE Item item_number(void) {
    return group_number() * GROUP_SIZE + (uint)get_local_id(0);
}

// Kernels with barriers test this instead of returning early, because PoCL 3 miscompiles the
// branches that follow a conditional barrier.
INLINE bool group_has_work(const LaunchHeader* header) {
    return group_number() * GROUP_SIZE < (Item)to_index(header->items);
}

// Removes the lowest digit, in base `base`, from `number` and returns it.
INLINE int take_digit(Item* number, Divider base) {
    const Item rest = divide(*number, base);
    const int digit = (int)(*number - rest * base.value);
    *number = rest;
    return digit;
}

INLINE int2 to_texels(Step step) {
    return (int2)(step.x, step.y);
}

// Two shifts, because size_t may have only 32 bits and `long` may not exist.
INLINE size_t to_bytes(Step origin) {
    return (size_t)(uint)origin.y << 16 << 16 | (uint)origin.x;
}

// The first statement of a kernel: from here on, places in a buffer count from element 0.
#define MOVE_TO_ORIGINS(header) \
    MOVE_SOURCE(header);        \
    MOVE_DESTINATION((header).origins.destination)

INLINE int lane_of(int index, int lane_bits) {
    return index & ((1 << lane_bits) - 1);
}

#define FMA_NATIVE 1
#define FMA_EMULATED 2
#define FMA_UNFUSED 3

// Where the device has no such instruction, fma() is a long routine in integers.
INLINE float multiply_add(float a, float b, float c) {
#if FMA == FMA_NATIVE
    return fma(a, b, c);
#elif FMA == FMA_UNFUSED
    return a * b + c;
#else
    // Halves of 12 bits multiply exactly (Dekker), and a sum's error is a float (Knuth).
    const float a_high = as_float(as_uint(a) & 0xfffff000), a_low = a - a_high;
    const float b_high = as_float(as_uint(b) & 0xfffff000), b_low = b - b_high;
    const float product = a * b;
    const float sum = product + c;
    const float added = sum - product;
    const float error = (a_high * b_high - product + a_high * b_low + a_low * b_high) +
                        a_low * b_low + ((product - (sum - added)) + (c - added));
    return isfinite(sum) ? sum + error : sum;
#endif
}

// A product that no compiler can fuse with the addition after it.
INLINE float rounded_product(float a, float b) {
    return FMA == FMA_NATIVE ? fma(a, b, 0.0f) : a * b;
}

// A buffer's origin, once the pointer has moved there. Not a macro: Mesa makes constant data of an
// initialiser that is all zeros.
INLINE Index moved_origin(Step origin) {
    return 0;
}
