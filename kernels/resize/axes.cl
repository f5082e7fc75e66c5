// Reading an axis of a resize.
//   INDEX_FORMULA  nearest indices are computed in place; the host has checked them
//   USE_ROUND      that formula rounds as MNN does, instead of down
#include "lib/destination.cl"
#include "lib/source.cl"
#include "resize/parameters.h"

// The first source index that output `index` reads.
INLINE int first_tap(Axis axis, TABLES, int index) {
    if (axis.first < 0) {
        return index;
    }
#if INDEX_FORMULA
    TAKES_PATH(index_formula);
    float position = rounded_product(index, axis.formula_step) + axis.formula_offset;
#if USE_ROUND
    position += 0.499f;
#endif
    return (int)clamp(position, (float)axis.lowest, (float)axis.highest);
#else
    return tables[axis.first + index];
#endif
}

#if !COPY_BITS
INLINE Value weight_at(TABLES, int position) {
    return ((const global Value*)tables)[position];
}
#endif

INLINE bool is_inside(Axis axis, int index) {
    return index >= axis.inside_begin && index < axis.inside_end;
}

// The offsets of an index on an axis that may be packed. The source's leaves out the lane.
INLINE SourceOffset source_slice(Axis axis, int index) {
    return (index >> axis.source_lane_bits) * source_offset(axis.source_step);
}

INLINE DestinationOffset destination_element(Axis axis, int index) {
    return (index >> axis.destination_lane_bits) * destination_offset(axis.destination_step) +
           destination_lane(lane_of(index, axis.destination_lane_bits));
}
