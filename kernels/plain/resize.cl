// What the plain resizes share: finding the source plane of an output, and finishing its values.
// Each kernel defines `resample`, for x, y and z.
// Options: those of input.cl, output.cl and lib/stages.cl, and
//   PICKS_OUTER_AXES  channels or batch items are picked through a table, where -1 is outside
//   LANE_BY_LANE      the lanes differ in more than their channel, as when a packed axis blends
#include "lib/stages.cl"
#include "plain/input.cl"
#include "plain/output.cl"

#define more ((const global PlainResizeTables*)tables)

// False if the output lies outside the picture.
INLINE bool resample(SOURCE, TABLES, const PlainResize* p, Output at, Cursor plane,
                     const Channels* channels, Values* values);

INLINE const global int* entry(TABLES, SourceAxis axis, int output) {
    return tables + (axis.table + output * axis.pitch);
}

INLINE Cursor along(Cursor cursor, SourceAxis axis, int index) {
#if LANE_BY_LANE
    cursor.lane += lane_of(index, axis.lane_bits);
    index >>= axis.lane_bits;
#endif
    return moved(cursor, axis.step, index);
}

INLINE int pick(TABLES, SourceAxis axis, int output) {
    return PICKS_OUTER_AXES && axis.table != 0 ? tables[axis.table + output] : output;
}

INLINE int constants_of(const PlainResize* p, int channel) {
    return p->constants + channel * p->constants_step;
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
        along(along(first_pixel(p->origins.source), p->batch, batch), p->channel, channel);
    const Channels same = find_channels(p->channel.step, 0);
    Values values = 0;
    const bool inside =
        (channel | batch) >= 0 && resample(source, tables, p, at, plane, &same, &values);
    return finish(tables, constants_of(p, index_on(element, more->constants_follow)), values.LANE_0,
                  inside);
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

INLINE void make_slice(SOURCE, DESTINATION, TABLES, const PlainResize* p, Output at) {
    const int4 outputs = channels_of(&p->grid, at);
    const int4 picked = {pick(tables, p->channel, outputs.s0), pick(tables, p->channel, outputs.s1),
                         pick(tables, p->channel, outputs.s2),
                         pick(tables, p->channel, outputs.s3)};
    const Channels channels =
        WHOLE_SLICES ? find_channels(p->channel.step, at.channel)
                     : find_channels(p->channel.step, PICKS_OUTER_AXES ? max(picked, 0) : picked);
    const int batch = pick(tables, p->batch, at.batch);
    const Cursor plane = along(first_pixel(p->origins.source), p->batch, batch);

    Values values = 0;
    const bool inside = (!PICKS_OUTER_AXES || batch >= 0) &&
                        resample(source, tables, p, at, plane, &channels, &values);
#define FINISH(k)                                                  \
    finish(tables, constants_of(p, outputs.s##k), values.LANE_##k, \
           inside && (!PICKS_OUTER_AXES || picked.s##k >= 0))
    write_output(destination, tables, p->origins.destination, &p->grid, at, FINISH(0), FINISH(1),
                 FINISH(2), FINISH(3));
}

#endif

INLINE void resize(SOURCE, DESTINATION, TABLES, const PlainResize* p) {
    AGREE_WITH_HOST(*p, 0);
    Output at;
    if (find_output(&p->grid, tables, &at)) {
        MOVE_SOURCE_BY(p->origins.source);
        make_slice(source, destination, tables, p, at);
    }
}
