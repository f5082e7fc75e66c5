// Two taps on each axis of a YUV frame, or of three channels that are turned. The tables hold
// offsets, so the kernel knows nothing of turns or of subsampling. A group makes a tile, and a
// work-item makes ROWS pixels of one column. A turned source gets narrow tiles, which are compact
// in both tensors. With items a to d and ROWS 2:
//
//   a b
//   c d
//   a b
//   c d
//
// Options: ROWS, and those of lib/stages.cl and lib/frame.cl.
#include "lib/destination.cl"
#include "lib/frame.h"
#include "lib/source.cl"
#include "lib/stages.cl"
#include "resize/picture/parameters.h"

#if SOURCE_YUV
#include "lib/frame.cl"
DEFINE_COLOUR_OF(int, float, clamp)
#endif

typedef const global SourceBits* Plane;

INLINE PictureTaps taps_of(TABLES, PictureAxis axis, int output) {
    const union {
        int8 words;
        PictureTaps taps;
    } entry = {(int8)(((const global int4*)(tables + axis.table))[2 * output],
                      ((const global int4*)(tables + axis.table))[2 * output + 1])};
    return entry.taps;
}

INLINE Plane first_sample(Plane plane, Step origin, Step frame_step, Item frame) {
    return (Plane)((const global uchar*)plane + to_bytes(origin)) +
           (Index)frame * to_index(frame_step);
}

// `columns` point into the first row of each plane.
INLINE void read_pixel(TABLES, const PictureParameters* p, const Plane* columns, const int* rows,
                       Value* values) {
    UNROLL for (int c = 0; c < 3; ++c) {
#if SOURCE_YUV
        const int colour = colour_of(&FRAME->colours, p->colours[c], columns[0][rows[0]],
                                     columns[1][rows[1]], columns[2][rows[2]]);
        values[c] = FIXED_POINT ? (Value)colour : (Value)colour_to_float(colour);
#else
        values[c] = decode_source(columns[c][rows[c]]);
#endif
    }
}

INLINE Value blend(int pass, PictureAxis axis, PictureTaps taps, Value low, Value high) {
    const Value sum = first_term(pass, low, as_value(taps.low_weight));
    return end_pass(pass, axis.fixed_bits, add_tap(pass, sum, high, as_value(taps.high_weight)));
}

KERNEL picture(SOURCE,
#if SOURCE_YUV
               const global SourceBits* restrict u, const global SourceBits* restrict v,
#endif
               DESTINATION, TABLES, const PictureParameters p) {
    AGREE_WITH_HOST(p, 0);
    if (!group_has_work(&p.header)) {
        return;
    }
    MOVE_DESTINATION(p.header.origins.destination);
    Item number = group_number();
    const int item = get_local_id(0);
    const int spacing = GROUP_SIZE >> p.x_bits;
    const int x = (take_digit(&number, p.x_tiles) << p.x_bits) + lane_of(item, p.x_bits);
    const int first_y = take_digit(&number, p.y_tiles) * ROWS * spacing + (item >> p.x_bits);
    if (x >= p.x.length) {
        return;
    }
    const Origins origins = p.header.origins;
    const Plane first = first_sample(source, origins.source, p.frame_steps[0], number);
#if SOURCE_YUV
    const Plane planes[3] = {first, first_sample(u, origins.u, p.frame_steps[1], number),
                             first_sample(v, origins.v, p.frame_steps[2], number)};
#else
    const Plane planes[3] = {first, first, first};
#endif
    const PictureTaps column = taps_of(tables, p.x, x);
    Plane left[3], right[3];
    UNROLL for (int k = 0; k < 3; ++k) {
        left[k] = planes[k] + column.low[k];
        right[k] = planes[k] + column.high[k];
    }
    const DestinationOffset top = destination_origin(origins.destination) +
                                  (int)number * destination_offset(p.destination_batch) +
                                  x * destination_offset(p.x.destination_step);
    const bool has_column = x >= p.x.inside_begin && x < p.x.inside_end;

    UNROLL for (int r = 0; r < ROWS; ++r) {
        const int y = first_y + r * spacing;
        const PictureTaps row = taps_of(tables, p.y, min(y, p.y.length - 1));
        Value corners[4][3];
        read_pixel(tables, &p, left, row.low, corners[0]);
        read_pixel(tables, &p, right, row.low, corners[1]);
        read_pixel(tables, &p, left, row.high, corners[2]);
        read_pixel(tables, &p, right, row.high, corners[3]);
        Result results[3];
        UNROLL for (int c = 0; c < 3; ++c) {
            const Value value =
                blend(1, p.y, row, blend(0, p.x, column, corners[0][c], corners[1][c]),
                      blend(0, p.x, column, corners[2][c], corners[3][c]));
            results[c] = finish(tables, p.constants + c * p.constants_step, value,
                                has_column && y >= p.y.inside_begin && y < p.y.inside_end);
        }
        const DestinationOffset pixel = top + y * destination_offset(p.y.destination_step);
        if (y < p.y.length) {
#if DESTINATION_IMAGE
            store_run(destination, pixel, 3, results);
#else
            UNROLL for (int c = 0; c < 3; ++c) {
                store_run(destination, pixel + c * to_index(p.destination_channel), 1, results + c);
            }
#endif
        }
    }
}
