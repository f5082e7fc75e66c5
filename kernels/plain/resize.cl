// What the plain resizes share: finding the source plane of an output, and finishing its values.
// Each kernel defines `resample`, for x, y and z.
// Options: those of input.cl, output.cl and lib/stages.cl, and
//   PICKS_OUTER_AXES  channels or batch items are picked through a table, where -1 is outside
//   LANE_BY_LANE      the lanes differ in more than their channel, as when a packed axis blends
//   ARGMAX            a work-item goes through all channels, and writes which was the largest
#include "lib/stages.cl"
#include "plain/input.cl"
#include "plain/output.cl"

#define more ((const global PlainResizeTables*)tables)

// False if the output lies outside the picture.
INLINE bool resample(SOURCE, TABLES, const PlainResize* p, Output at, Cursor plane,
                     const Channels* channels, Values* values);

// Unsigned, because a phone spends two instructions on widening a sign.
typedef const global int* TablePointer;
INLINE TablePointer entry(TABLES, SourceAxis axis, int output, int pitch) {
    return tables + (uint)(axis.table + output * pitch);
}

INLINE Cursor along(Cursor cursor, SourceAxis axis, int index) {
#if LANE_BY_LANE
    cursor.lane += lane_of(index, axis.lane_bits);
    index >>= axis.lane_bits;
#endif
    return moved(cursor, axis.step, index);
}

INLINE int pick(TABLES, SourceAxis axis, int output) {
    return PICKS_OUTER_AXES && axis.table != 0 ? *entry(tables, axis, output, 1) : output;
}

INLINE TablePointer constants_of(TABLES, const PlainResize* p, int channel) {
    return tables + (uint)(p->constants + channel * p->constants_step);
}

#if LANE_BY_LANE

INLINE int index_on(Output at, int axis) {
    return axis == output_x         ? at.x
           : axis == output_y       ? at.y
           : axis == output_z       ? at.z
           : axis == output_channel ? at.channel
                                    : at.batch;
}

INLINE Result make_element(SOURCE, TABLES, const PlainResize* p, Output element) {
    const Output at = {index_on(element, more->x_follows), index_on(element, more->y_follows),
                       index_on(element, more->z_follows), 0, 0};
    const int channel = pick(tables, p->channel, index_on(element, more->channel_follows));
    const int batch = pick(tables, p->batch, index_on(element, more->batch_follows));
    const Cursor plane =
        along(along(first_pixel(tables, p->origins), p->batch, batch), p->channel, channel);
    const Channels same = find_channels(p->channel.step, 0);
    Values values = 0;
    const bool inside =
        (channel | batch) >= 0 && resample(source, tables, p, at, plane, &same, &values);
    return finish(constants_of(tables, p, index_on(element, more->constants_follow)), 0,
                  values.LANE_0, inside);
}

INLINE void make_slice(SOURCE, DESTINATION, TABLES, const PlainResize* p, Output at) {
    Result r0 = 0, r1 = 0, r2 = 0, r3 = 0;
    for (int lane = 0; lane < 4; ++lane) {
        Output element = at;
        element.channel = min(at.channel + lane, p->grid.channels - 1);
        r0 = r1, r1 = r2, r2 = r3, r3 = make_element(source, tables, p, element);
    }
    write_output(destination, tables, p->origins.destination, &p->grid, at, r0, r1, r2, r3);
}

#else

typedef struct {
    Result r0, r1, r2, r3;
} Slice;

// Lanes past the last of `channel_count` repeat it.
INLINE Slice find_slice(SOURCE, TABLES, const PlainResize* p, Output at, int channel_count) {
    const int4 outputs = min(at.channel + lane_numbers, (int4)(channel_count - 1));
    const int4 picked = {pick(tables, p->channel, outputs.s0), pick(tables, p->channel, outputs.s1),
                         pick(tables, p->channel, outputs.s2),
                         pick(tables, p->channel, outputs.s3)};
    const Channels channels =
        WHOLE_SLICES
            ? find_channels(p->channel.step, at.channel)
            : find_channels(p->channel.step, PICKS_OUTER_AXES ? max(picked, (int4)0) : picked);
    const int batch = pick(tables, p->batch, at.batch);
    const Cursor plane = along(first_pixel(tables, p->origins), p->batch, batch);

    Values values = 0;
    const bool inside = (!PICKS_OUTER_AXES || batch >= 0) &&
                        resample(source, tables, p, at, plane, &channels, &values);
    const global ChannelConstants* constants =
        (const global ChannelConstants*)constants_of(tables, p, at.channel);
#define FINISH(k, holds) \
    slice.r##k = finish((TablePointer)(constants + k), 0, values.LANE_##k, holds)
    const int4 has = PICKS_OUTER_AXES ? picked >= 0 : (int4)-1;
    Slice slice;
    FINISH(0, has.s0), FINISH(1, has.s1), FINISH(2, has.s2), FINISH(3, has.s3);
    if (!inside) {
        FINISH(0, false), FINISH(1, false), FINISH(2, false), FINISH(3, false);
    }
    return slice;
}

#if ARGMAX

INLINE void make_slice(SOURCE, DESTINATION, TABLES, const PlainResize* p, Output at) {
    const int count = more->compared_channels;
    float best = -INFINITY;
    int label = 0;
    Output scored = at;
    for (scored.channel = 0; scored.channel < count; scored.channel += 4) {
        const Slice scores = find_slice(source, tables, p, scored, count);
#define COMPARE(k)                                                              \
    if (!isnan(best) && !(scores.r##k <= best) && scored.channel + k < count) { \
        best = scores.r##k;                                                     \
        label = scored.channel + k;                                             \
    }
        COMPARE(0) COMPARE(1) COMPARE(2) COMPARE(3)
    }
    write_output(destination, tables, p->origins.destination, &p->grid, at, label, 0, 0, 0);
}

#else

INLINE void make_slice(SOURCE, DESTINATION, TABLES, const PlainResize* p, Output at) {
    const Slice slice = find_slice(source, tables, p, at, p->grid.channels);
    write_output(destination, tables, p->origins.destination, &p->grid, at, slice.r0, slice.r1,
                 slice.r2, slice.r3);
}

#endif
#endif

INLINE void resize(SOURCE, DESTINATION, TABLES, const PlainResize* p) {
    AGREE_WITH_HOST(*p, 0);
    Output at;
    if (find_output(&p->grid, tables, &at)) {
        MOVE_SOURCE_TO(p->origins);
        make_slice(source, destination, tables, p, at);
    }
}
