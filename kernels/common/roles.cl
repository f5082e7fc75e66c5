// What the kernels that see a tensor as batch, slice, z, y and a row of (x, channel) share.
//   PACKED       a tensor packs its channels, so the last slice may have unused lanes
//   MOVES_OUTER  the batch, z or the channel is not kept as it is
#include "common/pipeline.cl"

INLINE int outer_tap(Axis axis, TABLES, int index) {
#ifdef MOVES_OUTER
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

INLINE Plane locate_plane(TABLES, const Roles* roles, Item number) {
    Plane plane;
    plane.z = take_digit(&number, roles->z.length);
    plane.first_channel = take_digit(&number, roles->slices) * roles->inner.value;
    const int batch = (int)number;
    plane.source = source_origin(roles->header.source) +
                   outer_tap(roles->batch, tables, batch) * source_offset(roles->batch.source_step);
    plane.destination = destination_origin(roles->header.destination) +
                        (batch * destination_offset(roles->batch.destination_step) +
                         plane.z * destination_offset(roles->z.destination_step));
    plane.inside = is_inside(roles->batch, batch) && is_inside(roles->z, plane.z);
    return plane;
}

// The plane's source where z does not blend.
INLINE SourceOffset picked_plane(TABLES, const Roles* roles, Plane plane) {
    return plane.source +
           outer_tap(roles->z, tables, plane.z) * source_offset(roles->z.source_step);
}

// Where a channel of the destination is read. In a buffer the lane is part of the offset.
typedef struct {
    SourceOffset offset;
    int lane;
} SourceChannel;

INLINE SourceChannel source_channel(TABLES, const Roles* roles, int channel) {
    const int index = outer_tap(roles->channel, tables, channel);
#ifndef PACKED
    const SourceChannel found = {index * source_offset(roles->channel.source_step), 0};
#elif defined(SOURCE_IMAGE)
    const SourceChannel found = {source_slice(roles->channel, index),
                                 lane_of(index, roles->channel.source_lane_bits)};
#else
    const SourceChannel found = {
        source_slice(roles->channel, index) + lane_of(index, roles->channel.source_lane_bits), 0};
#endif
    return found;
}

INLINE DestinationOffset destination_column(const Roles* roles, int x, int channel) {
    const DestinationOffset along_x = x * destination_offset(roles->x.destination_step);
#ifdef PACKED
    return along_x + destination_element(roles->channel, channel);
#else
    return along_x + channel * destination_offset(roles->channel.destination_step);
#endif
}

// `inside` covers every axis but the channel.
INLINE Result finish_channel(TABLES, const Roles* roles, int channel, Value value, bool inside) {
    const int last = roles->channel.length.value - 1;
    const Result result =
        finish(tables, roles->constants + min(channel, last) * roles->constants_step, value,
               inside && is_inside(roles->channel, channel));
#ifdef PACKED
    return channel <= last ? result : (Result)0;
#else
    return result;
#endif
}
