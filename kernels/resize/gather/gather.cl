// Any resize on any layout, for what the faster kernels decline. A work-item makes one element, or
// one texel, by walking all of its taps.
// Options: those of resize/pipeline.cl, and
//   PASSES  how many axes blend, 0 to 3
#include "resize/gather/parameters.h"
#include "resize/pipeline.cl"

typedef struct {
    SourceOffset place;
    int lane;
} Cursor;

INLINE Cursor move(Cursor cursor, Axis axis, int index) {
    cursor.place += source_slice(axis, index);
    cursor.lane += lane_of(index, axis.source_lane_bits);
    return cursor;
}

INLINE Value blend_0(SOURCE, TABLES, const GatherParameters* p, const int* index, Cursor cursor) {
    return load_element(source, cursor.place, cursor.lane);
}

// Thousands of taps are summed in blocks, which keeps the rounding error of float32 small.
#define BLOCK_TAPS 64

// OpenCL has no recursion, so each pass is a function of its own that calls the one before.
#define DEFINE_BLEND(name, previous, pass)                                           \
    INLINE Value name(SOURCE, TABLES, const GatherParameters* p, const int* index,   \
                      Cursor cursor) {                                               \
        const Axis axis = p->axes[pass];                                             \
        const int first = tables[axis.first + index[pass]];                          \
        const int count = tables[axis.count + index[pass]];                          \
        const int weights = axis.weights + index[pass] * axis.taps;                  \
        Value total = 0;                                                             \
        ROLLED for (int block = 0; block < count; block += BLOCK_TAPS) {             \
            Value sum = 0;                                                           \
            ROLLED for (int k = block; k < min(count, block + BLOCK_TAPS); ++k) {    \
                const Cursor tap =                                                   \
                    move(cursor, axis, clamp(first + k, axis.lowest, axis.highest)); \
                sum = add_tap(pass, sum, previous(source, tables, p, index, tap),    \
                              weight_at(tables, weights + k));                       \
            }                                                                        \
            total += sum;                                                            \
        }                                                                            \
        return end_pass(pass, axis, total);                                          \
    }

#if PASSES > 0
DEFINE_BLEND(blend_1, blend_0, 0)
DEFINE_BLEND(blend_2, blend_1, 1)
DEFINE_BLEND(blend_3, blend_2, 2)
#endif

INLINE Result make_element(SOURCE, TABLES, const GatherParameters* p, const int* first_index,
                           int lane) {
    int index[5];
    int constants = p->constants;
    bool inside = true;
    Cursor cursor = {source_origin(p->header.origins.source), 0};
    UNROLL for (int a = 0; a < 5; ++a) {
        index[a] = first_index[a] + (a == p->packed_axis ? lane : 0);
        if (index[a] >= (int)p->axes[a].length.value) {
            return (Result)0;  // an unused lane
        }
        inside &= is_inside(p->axes[a], index[a]);
        constants += a == p->channel_axis ? index[a] * (int)(sizeof(ChannelConstants) / 4) : 0;
        if (a >= PASSES) {
            cursor = move(cursor, p->axes[a], first_tap(p->axes[a], tables, index[a]));
        }
    }
    return finish(tables, constants, JOIN(blend_, PASSES)(source, tables, p, index, cursor),
                  inside);
}

KERNEL gather(SOURCE, DESTINATION, TABLES, const GatherParameters p) {
    AGREE_WITH_HOST(p, 0);
    MOVE_TO_ORIGINS(p.header);
    Item number = item_number();
    if (number >= (Item)to_index(p.header.items)) {
        return;
    }
    int index[5] = {0, 0, 0, 0, 0};
    UNROLL for (int d = 0; d < 5; ++d) {
        const int digit = take_digit(&number, p.digits[d]);
        UNROLL for (int a = 0; a < 5; ++a) {
            index[a] = p.digit_of_axis[a] == d ? digit : index[a];
        }
    }
    DestinationOffset place = destination_origin(p.header.origins.destination);
    UNROLL for (int a = 0; a < 5; ++a) {
        index[a] *= a == p.packed_axis ? CELL_LANES : 1;
        place += destination_element(p.axes[a], index[a]);
    }
    Result results[CELL_LANES];
    ROLLED for (int lane = 0; lane < CELL_LANES; ++lane) {
        results[lane] = make_element(source, tables, &p, index, lane);
    }
    store_run(destination, place, CELL_LANES, results);
}
