// Which output a work-item makes, and writing it. A slice is the channels of one work-item, and a
// plane is a slice at one z of one batch item. A group makes a tile, whose sides the host picks:
//
//   get_local_id(0) = | y | x | plane |     plane = | batch | z | slice |
//
//   DEPTH                  the output has a z axis
//   DESTINATION_LANE_BITS  the destination packs 2^this channels
#include "lib/destination.cl"
#include "plain/lanes.cl"
#include "plain/parameters.h"

#if DESTINATION_IMAGE
#define SLICE_CHANNELS CELL_LANES
#define step_in_destination step_in_image
#else
#define SLICE_CHANNELS 4
#define step_in_destination step_in_buffer
#endif

typedef struct {
    int x, y, z, channel, batch;  // the channel is the first of a slice
} Output;

// False for a work-item past the destination's end.
INLINE bool find_output(const OutputGrid* grid, TABLES, Output* at) {
    const int item = get_local_id(0);
    const int pixel = item >> grid->plane_bits;
    const int row = pixel >> grid->x_bits;
    const int y_bits = popcount(GROUP_SIZE - 1) - grid->plane_bits - grid->x_bits;
    // Subtracting the higher digits is shorter than masking them.
    at->x = (((uint)get_group_id(0) - row) << grid->x_bits) + pixel;
    at->y = ((uint)get_group_id(1) << y_bits) + row;
    const bool in_plane = (at->x < grid->width) & (at->y < grid->height);
    // A launch with no work has no tables, and its divisors are 0.
    if ((DEPTH || WIDE_INDICES) && !in_plane) {
        return false;
    }
    Item plane = (((Item)get_group_id(2) - pixel) << grid->plane_bits) + item;
    at->channel = take_digit(&plane, grid->slices) * SLICE_CHANNELS;
    at->z = DEPTH ? take_digit(&plane, ((const global OutputDepth*)tables)->length) : 0;
    at->batch = (int)plane;
    return in_plane & (at->batch < grid->batches);
}

// Lanes past the last channel repeat it, so that they read nothing new.
INLINE int4 channels_of(const OutputGrid* grid, Output at) {
    // Oclgrind gets the minimum of a vector and a scalar wrong.
    return min(at.channel + lane_numbers, (int4)(grid->channels - 1));
}

// Ahead of a loop, this frees the registers of the indices.
INLINE DestinationOffset place_of(TABLES, Step origin, const OutputGrid* grid, Output at) {
    DestinationOffset pixel = destination_origin(origin);
    pixel = step_in_destination(pixel, grid->x_step, at.x);
    pixel = step_in_destination(pixel, grid->y_step, at.y);
#if DEPTH
    pixel = step_in_destination(pixel, ((const global OutputDepth*)tables)->step, at.z);
#endif
    return step_in_destination(pixel, grid->batch_step, at.batch);
}

#if !DESTINATION_IMAGE
INLINE void write_channel(DESTINATION, const OutputGrid* grid, Index pixel, int channel,
                          Result result) {
    const int slice = channel >> DESTINATION_LANE_BITS;
    if (slice <= (grid->channels - 1) >> DESTINATION_LANE_BITS) {
        destination[step_in_buffer(pixel, grid->channel_step, slice) +
                    lane_of(channel, DESTINATION_LANE_BITS)] = encode_result(result);
    }
}
#endif

INLINE void write_output(DESTINATION, Step origin, const OutputGrid* grid, DestinationOffset pixel,
                         int channel, Result r0, Result r1, Result r2, Result r3) {
    MOVE_DESTINATION(origin);
    const DestinationOffset slice =
        step_in_destination(pixel, grid->channel_step, channel >> DESTINATION_LANE_BITS);
    const int channels_left = grid->channels - channel;
#if DESTINATION_LANE_BITS
    r0 = DESTINATION_LANE_BITS <= 2 || channels_left > 0 ? r0 : (Result)0;
    r1 = channels_left > 1 ? r1 : (Result)0;
    r2 = channels_left > 2 ? r2 : (Result)0;
    r3 = channels_left > 3 ? r3 : (Result)0;
#endif
#if DESTINATION_IMAGE
    (void)channels_left;
    write_texel(destination, slice, r0, r1, r2, r3);
#else
#if !PAIRED_WORDS
    if (DESTINATION_LANE_BITS >= 2 ||
        (!DESTINATION_LANE_BITS && to_index(grid->channel_step) == 1 && channels_left >= 4)) {
        vstore4((JOIN(BITS_OF(DESTINATION_TYPE), _4))(encode_result(r0), encode_result(r1),
                                                      encode_result(r2), encode_result(r3)),
                0, destination + slice + lane_of(channel, DESTINATION_LANE_BITS));
        return;
    }
#else
    (void)slice, (void)channels_left;
#endif
    write_channel(destination, grid, pixel, channel, r0);
    write_channel(destination, grid, pixel, channel + 1, r1);
    write_channel(destination, grid, pixel, channel + 2, r2);
    write_channel(destination, grid, pixel, channel + 3, r3);
#endif
}
