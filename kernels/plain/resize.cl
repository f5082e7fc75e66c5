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

// Tables are under 4 GB, and a phone spends several instructions on each sum in 64 bits.
typedef const global int* TablePointer;
INLINE TablePointer word_at(TABLES, uint position) {
    return (TablePointer)((const global uchar*)tables + position * 4);
}

INLINE TablePointer entry(TABLES, SourceAxis axis, int output, int pitch) {
    return word_at(tables, axis.table + output * pitch);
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
    return word_at(tables, p->constants + channel * p->constants_step);
}

typedef struct {
    Result r0, r1, r2, r3;
} Slice;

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

INLINE Slice make_slice(SOURCE, TABLES, const PlainResize* p, Output at) {
    Result r0 = 0, r1 = 0, r2 = 0, r3 = 0;
    for (int lane = 0; lane < 4; ++lane) {
        Output element = at;
        element.channel = min(at.channel + lane, p->grid.channels - 1);
        r0 = r1, r1 = r2, r2 = r3, r3 = make_element(source, tables, p, element);
    }
    const Slice slice = {r0, r1, r2, r3};
    return slice;
}

#else

INLINE Slice fill_slice(TABLES, const PlainResize* p, int channel) {
    const global uint4* words = (const global uint4*)word_at(
        tables, p->fills + channel * p->constants_step * (1 + PAIRED_WORDS));
    const uint4 low = words[0], high = words[PAIRED_WORDS];
    const Slice slice = {result_from_bits(low.s0, high.s0), result_from_bits(low.s1, high.s1),
                         result_from_bits(low.s2, high.s2), result_from_bits(low.s3, high.s3)};
    return slice;
}

// Lanes past the last of `channel_count` repeat it.
INLINE int4 pick_channels(TABLES, const PlainResize* p, int first, int channel_count) {
    const int4 outputs = min(first + lane_numbers, (int4)(channel_count - 1));
    return (int4)(pick(tables, p->channel, outputs.s0), pick(tables, p->channel, outputs.s1),
                  pick(tables, p->channel, outputs.s2), pick(tables, p->channel, outputs.s3));
}

INLINE Slice find_slice(SOURCE, TABLES, const PlainResize* p, Output at, int channel_count) {
    const int4 picked = pick_channels(tables, p, at.channel, channel_count);
    const Channels channels =
        WHOLE_SLICES
            ? find_channels(p->channel.step, at.channel)
            : find_channels(p->channel.step, PICKS_OUTER_AXES ? max(picked, (int4)0) : picked);
    const int batch = pick(tables, p->batch, at.batch);
    const Cursor plane = along(first_pixel(tables, p->origins), p->batch, batch);
    // A bit for each lane, which takes one register through the loops and not four.
    const int4 bits = (picked < 0) & (int4)(1, 2, 4, 8);
    const int outside = PICKS_OUTER_AXES ? bits.s0 | bits.s1 | bits.s2 | bits.s3 : 0;

    Values values = 0;
    if ((!PICKS_OUTER_AXES || batch >= 0) &&
        resample(source, tables, p, at, plane, &channels, &values)) {
#define FINISH(k) \
    finish(constants_of(tables, p, at.channel), 4 * k, values.LANE_##k, !(outside >> k & 1))
        const Slice slice = {FINISH(0), FINISH(1), FINISH(2), FINISH(3)};
        return slice;
    }
    return fill_slice(tables, p, at.channel);
}

#if ARGMAX

// Where each channel has a place of its own that takes several registers, four would not fit.
#define AT_ONCE (THREE_LANES ? 3 : !WHOLE_SLICES && (SOURCE_IMAGE || WIDE_INDICES) ? 1 : 4)

INLINE Slice make_slice(SOURCE, TABLES, const PlainResize* p, Output at) {
    const int count = more->compared_channels;
    float best = -INFINITY;
    int label = 0;
    for (at.channel = 0; at.channel < (THREE_LANES ? 1 : count); at.channel += AT_ONCE) {
        const Slice scores = find_slice(source, tables, p, at, count);
#define COMPARE(k)                                                                         \
    if (k < AT_ONCE && !isnan(best) && !(scores.r##k <= best) && at.channel + k < count) { \
        best = scores.r##k;                                                                \
        label = at.channel + k;                                                            \
    }
        COMPARE(0) COMPARE(1) COMPARE(2) COMPARE(3)
    }
    const Slice labels = {label, 0, 0, 0};
    return labels;
}

#else

INLINE Slice make_slice(SOURCE, TABLES, const PlainResize* p, Output at) {
    return find_slice(source, tables, p, at, p->grid.channels);
}

#endif
#endif

INLINE void resize(SOURCE, DESTINATION, TABLES, const PlainResize* p) {
    AGREE_WITH_HOST(*p, 0);
    Output at;
    if (find_output(&p->grid, tables, &at)) {
        MOVE_SOURCE_TO(p->origins);
        const DestinationOffset place = place_of(tables, p->origins.destination, &p->grid, at);
        const Slice slice = make_slice(source, tables, p, at);
        write_output(destination, p->origins.destination, &p->grid, place, at.channel, slice.r0,
                     slice.r1, slice.r2, THREE_LANES ? (Result)0 : slice.r3);
    }
}
