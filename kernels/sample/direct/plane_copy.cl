// A copy in local memory of the start of the planes that a work-group samples. Scattered taps are
// read from it several times faster than from a GPU's cache.
//   PLANE_COPY_LENGTH  the elements that it holds; with 0, every tap comes from the source
#include "lib/source.cl"

#if PLANE_COPY_LENGTH

typedef struct {
    const local SourceBits* elements;
    SourceOffset first;
} PlaneCopy;

// The caller's barrier completes it.
INLINE void copy_planes(SOURCE, local SourceBits* elements, SourceOffset first, SourceOffset span) {
    const int count = (int)min(span, (SourceOffset)PLANE_COPY_LENGTH);
    const int run = sizeof(uint4) / sizeof(SourceBits);
    const int runs = source_holds_runs(source + first, 0, run) ? count / run : 0;
    UNROLL_BY_4 for (int i = get_local_id(0); i < runs; i += GROUP_SIZE) {
        ((local uint4*)elements)[i] = fetch_run(source, first + i * run, run);
    }
    UNROLL_BY_4 for (int i = runs * run + get_local_id(0); i < count; i += GROUP_SIZE) {
        elements[i] = source[first + i];
    }
}

// The copy is read for every tap, so that the compiler needs no branches.
INLINE SourceBits fetch_tap(SOURCE, PlaneCopy copy, SourceOffset place, int lane, bool inside) {
    const Item index = (Item)place - (Item)copy.first;
    const bool copied = index < PLANE_COPY_LENGTH;
    SourceBits bits = copy.elements[copied ? index : 0];
    if (inside & copied) {
        TAKES_PATH(plane_copy);
    }
    if (inside & !copied) {
        bits = source[place];
    }
    return inside ? bits : 0;
}

#else

typedef int PlaneCopy;

INLINE SourceBits fetch_tap(SOURCE, PlaneCopy copy, SourceOffset place, int lane, bool inside) {
    SourceBits bits = 0;
    if (inside) {
        bits = fetch_element(source, place, lane);
    }
    return bits;
}

#endif
