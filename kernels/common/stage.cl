// A copy in local memory of the start of the planes that a work-group samples. Scattered taps are
// read from it several times faster than from a GPU's cache.
//   STAGED  the elements that it holds; without it, every tap comes from the source
#include "common/source.cl"

#ifdef STAGED

typedef struct {
    const local SourceBits* elements;
    SourceOffset first;
} Stage;

// The caller's barrier completes it.
INLINE void fill_stage(SOURCE, local SourceBits* elements, SourceOffset first, SourceOffset span) {
    const int count = (int)min(span, (SourceOffset)STAGED);
    UNROLL_BY_4 for (int i = get_local_id(0); i < count; i += GROUP_SIZE) {
        elements[i] = source[first + i];
    }
}

// The stage is read for every tap, so that the compiler needs no branches.
INLINE SourceBits fetch_tap(SOURCE, Stage stage, SourceOffset place, int lane, bool inside) {
    const Item index = (Item)place - (Item)stage.first;
    const bool staged = index < STAGED;
    SourceBits bits = stage.elements[staged ? index : 0];
    if (inside & !staged) {
        bits = source[place];
    }
    return inside ? bits : 0;
}

#else

typedef int Stage;

INLINE SourceBits fetch_tap(SOURCE, Stage stage, SourceOffset place, int lane, bool inside) {
    SourceBits bits = 0;
    if (inside) {
        bits = fetch_element(source, place, lane);
    }
    return bits;
}

#endif
