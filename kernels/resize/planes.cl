// A tensor seen as planes, one for each batch item, slice of channels and z. A plane has rows along
// y, and a row has `inner` channels for each x.
//   PACKED            a tensor packs its channels
//   UNUSED_LANES      the destination's last slice has lanes past its channels
//   PICKS_OUTER_AXES  the batch, z or the channel is not kept as it is
#include "lib/stages.cl"
#include "resize/axes.cl"

INLINE int outer_tap(Axis axis, TABLES, int index) {
#if PICKS_OUTER_AXES
    return first_tap(axis, tables, index);
#else
    return index;
#endif
}

// One z of one slice of one batch item. `source` has not moved along z.
typedef struct {
    SourceOffset source;
    DestinationOffset destination;
    int z, first_channel;
    bool inside;
} Plane;

INLINE Plane locate_plane(TABLES, const Axes* axes, Item number) {
    Plane plane;
    plane.z = take_digit(&number, axes->z.length);
    plane.first_channel = take_digit(&number, axes->slices) * axes->inner.value;
    const int batch = (int)number;
    plane.source = source_origin(axes->header.origins.source) +
                   outer_tap(axes->batch, tables, batch) * source_offset(axes->batch.source_step);
    plane.destination = destination_origin(axes->header.origins.destination) +
                        (batch * destination_offset(axes->batch.destination_step) +
                         plane.z * destination_offset(axes->z.destination_step));
    plane.inside = is_inside(axes->batch, batch) && is_inside(axes->z, plane.z);
    return plane;
}

// The plane's source where z does not blend.
INLINE SourceOffset picked_plane(TABLES, const Axes* axes, Plane plane) {
    return plane.source + outer_tap(axes->z, tables, plane.z) * source_offset(axes->z.source_step);
}

// Where a channel of the destination is read. In a buffer the lane is part of the offset.
typedef struct {
    SourceOffset offset;
    int lane;
} SourceChannel;

INLINE SourceChannel source_channel(TABLES, const Axes* axes, int channel) {
    const int index = outer_tap(axes->channel, tables, channel);
#if !PACKED
    const SourceChannel found = {index * source_offset(axes->channel.source_step), 0};
#elif SOURCE_IMAGE
    const SourceChannel found = {source_slice(axes->channel, index),
                                 lane_of(index, axes->channel.source_lane_bits)};
#else
    const SourceChannel found = {
        source_slice(axes->channel, index) + lane_of(index, axes->channel.source_lane_bits), 0};
#endif
    return found;
}

INLINE DestinationOffset destination_column(const Axes* axes, int x, int channel) {
    const DestinationOffset along_x = x * destination_offset(axes->x.destination_step);
#if PACKED
    return along_x + destination_element(axes->channel, channel);
#else
    return along_x + channel * destination_offset(axes->channel.destination_step);
#endif
}

// `inside` covers every axis but the channel.
INLINE Result finish_channel(TABLES, const Axes* axes, int channel, Value value, bool inside) {
    const int last = axes->channel.length.value - 1;
    const Result result =
        finish(tables, axes->constants + min(channel, last) * axes->constants_step, value,
               inside && is_inside(axes->channel, channel));
#if UNUSED_LANES
    return channel <= last ? result : (Result)0;
#else
    return result;
#endif
}
