// Operations that NVIDIA's compiler does slowly or not at all, each beside its plain form.
//   INLINE_PTX  use NVIDIA's own instructions
//   PREFETCH    ask for buffers before they are needed
#include "lib/base.cl"

// write_image*() looks the channel order up and branches on it, for every texel. The orders that
// the host admits need no shuffling.
#if INLINE_PTX
#define WRITE_TEXEL(suffix, image, place, texel)                                                 \
    __asm__ volatile("sust.p.2d.v4.b32.trap [%0, {%1, %2}], {%3, %4, %5, %6};" ::"l"(image),     \
                     "r"(place.x), "r"(place.y), "r"(as_uint4(texel).x), "r"(as_uint4(texel).y), \
                     "r"(as_uint4(texel).z), "r"(as_uint4(texel).w))
#else
#define WRITE_TEXEL(suffix, image, place, texel) write_image##suffix(image, place, texel)
#endif

// Four of the eight bytes of two words.
#if INLINE_PTX
INLINE uint permute_bytes(uint low, uint high, uint nibbles) {
    uint word;
    __asm__("prmt.b32 %0, %1, %2, %3;" : "=r"(word) : "r"(low), "r"(high), "r"(nibbles));
    return word;
}
#define PICK_BYTES(low, high, a, b, c, d) permute_bytes(low, high, 0x##d##c##b##a)
#else
#define PICK_BYTES(low, high, a, b, c, d) as_uint(as_uchar8((uint2)(low, high)).s##a##b##c##d)
#endif

// The word that starts `skipped` bytes, modulo 4, into two others.
INLINE uint word_within(uint low, uint high, uint skipped) {
#if INLINE_PTX
    __asm__("prmt.b32.f4e %0, %0, %1, %2;" : "+r"(low) : "r"(high), "r"(skipped));
    return low;
#else
    return low >> 8 * (skipped % 4) | high << 8 << (24 - 8 * (skipped % 4));
#endif
}

// NVIDIA rounds two floats and packs them in one instruction.
INLINE uint saturate_to_bytes(int4 values, bool is_signed) {
#if INLINE_PTX
#define PACK(type, high, low) \
    __asm__("cvt.pack.sat." type ".s32.b32 %0, %1, %2, %0;" : "+r"(word) : "r"(high), "r"(low))
    uint word = 0;
    if (is_signed) {
        PACK("s8", values.w, values.z);
        PACK("s8", values.y, values.x);
    } else {
        PACK("u8", values.w, values.z);
        PACK("u8", values.y, values.x);
    }
    return word;
#else
    return is_signed ? as_uint(convert_char4_sat(values)) : as_uint(convert_uchar4_sat(values));
#endif
}

// Floats within 2^22 of this are whole, and their bits count up with them.
#define WHOLE 0x1.8p23f
#define MOST_WHOLE ((1 << 22) - 4)

// WHOLE more than the floor. NVIDIA's floor() takes as long as eight additions.
INLINE float whole_floor(float value) {
#if INLINE_PTX
    __asm__("add.rm.f32 %0, %0, 0f4B400000;" : "+f"(value));
    return value;
#else
    return floor(value) + WHOLE;
#endif
}

// Of a number within 2^22.
INLINE float small_floor(float value) {
    return INLINE_PTX ? whole_floor(value) - WHOLE : floor(value);
}

// Whether it is true, and on NVIDIA for the whole warp, which then takes one side of a branch.
INLINE bool holds_nearby(bool condition) {
#if INLINE_PTX
    uint all;
    __asm__ volatile(
        "{.reg .pred p; .reg .b32 m; activemask.b32 m; setp.ne.u32 p, %1, 0;"
        "vote.sync.all.pred p, p, m; selp.u32 %0, 1, 0, p;}"
        : "=r"(all)
        : "r"((uint)condition));
    return all != 0;
#else
    return condition;
#endif
}

// It saturates, and NaN gives 0.
INLINE int floor_to_int(float value) {
#if INLINE_PTX
    int whole;
    __asm__("cvt.rmi.s32.f32 %0, %1;" : "=r"(whole) : "f"(value));
    return whole;
#else
    return convert_int_sat_rtn(value);
#endif
}

// To the nearest even. It saturates, and NaN gives 0.
INLINE int round_to_int(float value) {
#if INLINE_PTX
    int whole;
    __asm__("cvt.rni.s32.f32 %0, %1;" : "=r"(whole) : "f"(value));
    return whole;
#else
    return convert_int_sat_rte(value);
#endif
}

// Of a normal number, to an ulp or two. NVIDIA's division also scales subnormals.
INLINE float reciprocal(float value) {
#if INLINE_PTX
    __asm__("rcp.approx.ftz.f32 %0, %0;" : "+f"(value));
    return value;
#else
    return 1 / value;
#endif
}

// NVIDIA's prefetch() does nothing.
INLINE void prefetch_line(const global uchar* line) {
#if INLINE_PTX
    __asm__ volatile("prefetch.global.L2 [%0];" ::"l"(line));
#else
    prefetch(line, 1);
#endif
}

// A group brings into the cache what a later group will read, so that neither waits for memory.
INLINE void prefetch_for_later_groups(const global uchar* start, Lookahead ahead) {
#if PREFETCH
    const uint member = get_local_id(0);
    const uint members = min(GROUP_SIZE, 32);
    if (member < members) {
        const float first = group_number() * ahead.lines_per_group + ahead.lead;
        const uint end = (uint)fmin(first + ahead.lines_per_group, ahead.lines);
        ROLLED for (uint line = (uint)first + member; line < end; line += members) {
            TAKES_PATH(prefetch);
            prefetch_line(start + (size_t)line * prefetched_line);
        }
    }
#endif
}
