// Up to two taps on each axis of a YUV frame, or of three channels that are turned. The tables hold
// offsets, so the kernel knows nothing of mirrors or of subsampling. A group makes a tile.
// Neighbouring work-items lie across it, where the source is dense, and each makes ROWS pixels
// along it. With items a to d, ACROSS 2 and ROWS 2:
//
//   upright   a b      turned   a c a c     Turned results pass through local memory,
//             c d               b d b d     so that they are stored along rows too.
//             a b
//             c d
//
// Options: ROWS, ACROSS, TURNED, BLENDS, and those of lib/stages.cl and lib/frame.cl.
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

// `columns` have the offset of one axis already, and `rows` are those of the other.
INLINE void read_pixel(TABLES, const ResizedPicture* p, const Plane* columns, const int* rows,
                       Value* values) {
    UNROLL for (int c = 0; c < 3; ++c) {
#if SOURCE_YUV
        const int colour = colour_of(&FRAME->colours, p->colours[c], columns[0][rows[0]],
                                     columns[1][rows[1]], columns[2][rows[2]]);
        values[c] = COPY_BITS || FIXED_POINT ? (Value)colour : (Value)colour_to_float(colour);
#else
        values[c] = decode_source(columns[c][rows[c]]);
#endif
    }
}

#if BLENDS
INLINE Value blend(int pass, PictureAxis axis, PictureTaps taps, Value low, Value high) {
    const Value sum = first_term(pass, low, as_value(taps.low_weight));
    return end_pass(pass, axis.fixed_bits, add_tap(pass, sum, high, as_value(taps.high_weight)));
}
#endif

#define SPACING (GROUP_SIZE / ACROSS)
#define ALONG (ROWS * SPACING)

// What the pixels of a work-item share.
typedef struct {
    PictureTaps taps;
    Plane low[3], high[3];
    bool inside;
} Line;

INLINE bool is_inside(PictureAxis axis, int output) {
    return output >= axis.inside_begin && output < axis.inside_end;
}

INLINE Line open_line(TABLES, const ResizedPicture* p, const Plane* planes, int across) {
    Line line;
    line.taps = taps_of(tables, p->across, min(across, p->across.length - 1));
    UNROLL for (int k = 0; k < 3; ++k) {
        line.low[k] = planes[k] + line.taps.low[k];
        line.high[k] = planes[k] + line.taps.high[k];
    }
    line.inside = is_inside(p->across, across);
    return line;
}

INLINE void make_pixel(TABLES, const ResizedPicture* p, const Line* line, int along,
                       Result* results) {
    const PictureTaps taps = taps_of(tables, p->along, min(along, p->along.length - 1));
    // Top left, top right, bottom left and bottom right.
    Value corners[4][3];
    read_pixel(tables, p, line->low, taps.low, corners[0]);
#if BLENDS
    read_pixel(tables, p, line->high, taps.low, corners[TURNED ? 2 : 1]);
    read_pixel(tables, p, line->low, taps.high, corners[TURNED ? 1 : 2]);
    read_pixel(tables, p, line->high, taps.high, corners[3]);
    const PictureAxis x = TURNED ? p->along : p->across, y = TURNED ? p->across : p->along;
    const PictureTaps column = TURNED ? taps : line->taps, row = TURNED ? line->taps : taps;
    UNROLL for (int c = 0; c < 3; ++c) {
        corners[0][c] = blend(1, y, row, blend(0, x, column, corners[0][c], corners[1][c]),
                              blend(0, x, column, corners[2][c], corners[3][c]));
    }
#endif
    UNROLL for (int c = 0; c < 3; ++c) {
        results[c] = finish(tables, p->constants + c * p->constants_step, corners[0][c],
                            line->inside && is_inside(p->along, along));
    }
}

INLINE void store_pixel(DESTINATION, const ResizedPicture* p, int frame, int across, int along,
                        const Result* results) {
    if (across >= p->across.length || along >= p->along.length) {
        return;
    }
    const DestinationOffset pixel = destination_origin(p->header.origins.destination) +
                                    frame * destination_offset(p->destination_batch) +
                                    across * destination_offset(p->across.destination_step) +
                                    along * destination_offset(p->along.destination_step);
#if DESTINATION_IMAGE
    store_run(destination, pixel, 3, results);
#else
    UNROLL for (int c = 0; c < 3; ++c) {
        store_run(destination, pixel + c * to_index(p->destination_channel), 1, results + c);
    }
#endif
}

KERNEL picture(SOURCE,
#if SOURCE_YUV
               const global SourceBits* restrict u, const global SourceBits* restrict v,
#endif
               DESTINATION, TABLES, const ResizedPicture p) {
#if TURNED
    // The spare element keeps a column in different banks.
    local Result tile[3][ALONG][ACROSS + 1];
    AGREE_WITH_HOST(p, sizeof tile);
#else
    AGREE_WITH_HOST(p, 0);
#endif
    MOVE_DESTINATION(p.header.origins.destination);
    const bool has_work = group_has_work(&p.header);
    Item frame = group_number();
    const int first_across = take_digit(&frame, p.tiles_across) * ACROSS;
    const int first_along = take_digit(&frame, p.tiles_along) * ALONG;
    const uint item = get_local_id(0);
    const int across = item % ACROSS;
    if (has_work) {
        const Origins origins = p.header.origins;
        const Plane first = first_sample(source, origins.source, p.frame_steps[0], frame);
#if SOURCE_YUV
        const Plane planes[3] = {first, first_sample(u, origins.u, p.frame_steps[1], frame),
                                 first_sample(v, origins.v, p.frame_steps[2], frame)};
#else
        const Plane planes[3] = {first, first, first};
#endif
        const Line line = open_line(tables, &p, planes, first_across + across);
        UNROLL for (int r = 0; r < ROWS; ++r) {
            const int along = item / ACROSS + r * SPACING;
            Result results[3];
            make_pixel(tables, &p, &line, first_along + along, results);
#if TURNED
            UNROLL for (int c = 0; c < 3; ++c) {
                tile[c][along][across] = results[c];
            }
#else
            store_pixel(destination, &p, frame, first_across + across, first_along + along,
                        results);
#endif
        }
    }
#if TURNED
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLL for (int r = 0; r < ROWS; ++r) {
        const uint x = (item + r * GROUP_SIZE) % ALONG, y = (item + r * GROUP_SIZE) / ALONG;
        if (has_work) {
            const Result results[3] = {tile[0][x][y], tile[1][x][y], tile[2][x][y]};
            store_pixel(destination, &p, frame, first_across + y, first_along + x, results);
        }
    }
#endif
}
