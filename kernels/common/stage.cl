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

INLINE SourceBits fetch_tap(SOURCE, Stage stage, SourceOffset place, int lane) {
    const SourceOffset index = place - stage.first;
    return index < STAGED ? stage.elements[index] : source[place];
}

#else

typedef int Stage;

INLINE SourceBits fetch_tap(SOURCE, Stage stage, SourceOffset place, int lane) {
    return fetch_element(source, place, lane);
}

#endif
