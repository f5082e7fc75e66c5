// A work-item's share of a grid sample. It walks down a few lines. In each it finds the taps of
// POINTS pixels once, and then samples a group of channels at them, ELEMENTS at a time, with the
// loads ahead of the stores. Where channels lie side by side in memory, a team of neighbouring
// items shares a pixel's channels.
//   POINTS, ELEMENTS  as above
//   ONE_BLOCK         ELEMENTS holds all the channels that there are
//   TEAMS             a team may be more than one item
//   GROUP_TILES       a work-group is one tile, so that its items share their planes
//   PACKED            a tensor packs its channels
#include "common/coordinates.cl"
#include "common/point.cl"

// What a work-item does: its column of pixels, and its channels.
typedef struct {
    int x, y, z, batch, end_y;
    int member, first_channel, end_channel;
} Share;

INLINE int team_size(const SampleParameters* p) {
#ifdef TEAMS
    return p->team.value;
#else
    return 1;
#endif
}

INLINE Share locate_share(const SampleParameters* p, Item number) {
    Share share = {0};
#ifdef TEAMS
    share.member = take_digit(&number, p->team);
#endif
#ifdef GROUP_TILES
    Item in_tile = get_local_id(0);
    share.x = take_digit(&in_tile, p->tile_width);
    share.y = in_tile < p->tile_height.value ? (int)in_tile : p->axes[1].length;
    number = group_number();
#else
    share.x = take_digit(&number, p->tile_width);
    share.y = take_digit(&number, p->tile_height);
#endif
    share.x += take_digit(&number, p->x_tiles) * p->tile_width.value;
    const int top = take_digit(&number, p->y_tiles) * p->rows_per_tile;
    share.y += top;
    share.end_y = min(top + p->rows_per_tile, p->axes[1].length);
    share.z = RANK == 3 ? take_digit(&number, p->depth) : 0;
#if defined(ONE_BLOCK) && defined(PACKED)
    share.end_channel = p->stored_channels;  // a run may be longer
#elif defined(ONE_BLOCK)
    share.end_channel = ELEMENTS;
#else
    share.first_channel = take_digit(&number, p->channel_groups) * p->channels_per_group;
    share.end_channel = min(share.first_channel + p->channels_per_group, p->stored_channels);
#endif
    share.batch = (int)number;
    return share;
}

// The channel of element `e` in the block that starts at `first`.
INLINE int channel_of(const SampleParameters* p, Access access, int first, int member, int e) {
    return first + (e / access.run * team_size(p) + member) * access.run + e % access.run;
}

INLINE void locate_channel(const SampleParameters* p, Access access, SourceOffset image,
                           int channel, SourceOffset* place, int* lane) {
#if defined(PACKED) || !defined(ONE_BLOCK)
    channel = min(channel, access.loads_runs ? (p->channels - 1) & -access.run : p->channels - 1);
#endif
    *lane = 0;
#ifdef PACKED
    *lane = lane_of(channel, p->source_channel.lane_bits);
    channel >>= p->source_channel.lane_bits;
#endif
    *place = image + channel * source_offset(p->source_channel.step);
#ifndef SOURCE_IMAGE
    *place += *lane;
    *lane = 0;
#endif
}

INLINE DestinationOffset destination_channel(const SampleParameters* p, int channel) {
    const Stride stride = p->destination_channel;
#ifdef PACKED
    return (channel >> stride.lane_bits) * destination_offset(stride.step) +
           destination_lane(lane_of(channel, stride.lane_bits));
#else
    return channel * destination_offset(stride.step);
#endif
}

INLINE void sample_block(SOURCE, const SampleParameters* p, Access access, const Share* share,
                         const Point* point, int first, Result* results) {
    const SourceOffset image =
        source_origin(p->header.source) + share->batch * source_offset(p->source_batch_step);
    SourceOffset places[ELEMENTS];
    int lanes[ELEMENTS];
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
        locate_channel(p, access, image, channel_of(p, access, first, share->member, e), places + e,
                       lanes + e);
    }
    Result run[RUN];
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
        if (e % access.run == 0) {
            sample_run(source, p, access, point, places + e, lanes + e, run);
        }
        results[e] = run[e % access.run];
#ifdef PACKED
        if (channel_of(p, access, first, share->member, e) >= p->channels) {
            results[e] = (Result)0;
        }
#endif
    }
}

INLINE DestinationOffset destination_pixel(const SampleParameters* p, const Share* share, int y) {
    return destination_origin(p->header.destination) +
           share->batch * destination_offset(p->destination_batch_step) +
           share->z * destination_offset(p->axes[2].destination_step) +
           share->x * destination_offset(p->axes[0].destination_step) +
           y * destination_offset(p->axes[1].destination_step);
}

INLINE void store_block(DESTINATION, const SampleParameters* p, Access access, const Share* share,
                        int y, int first, const Result* results) {
    const DestinationOffset pixel = destination_pixel(p, share, y);
    const int length = access.stores_runs ? access.run : 1;
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
        const int channel = channel_of(p, access, first, share->member, e);
        if (e % length == 0 && channel < share->end_channel) {
            store_run(destination, pixel + destination_channel(p, channel), length, results + e);
        }
    }
}

INLINE void read_points(COORDINATES, const SampleParameters* p, const Share* share,
                        const Line* line, int y, float at[POINTS][RANK]) {
    UNROLL for (int i = 0; i < POINTS; ++i) {
        const int row = i == 0 ? y : min(y + i * (int)p->tile_height.value, share->end_y - 1);
        UNROLL for (int k = 0; k < RANK; ++k) {
            at[i][k] = coordinate(coordinates, &p->coordinates, line, row, k);
        }
    }
}

INLINE void sample_share(SOURCE, DESTINATION, COORDINATES, const SampleParameters* p, Access access,
                         const Share* share) {
    const Line line = open_line(coordinates, p->header.coordinates, &p->coordinates, share->batch,
                                share->z, share->x);
    const int spacing = p->tile_height.value;
    float at[POINTS][RANK];
    read_points(coordinates, p, share, &line, share->y, at);

    ROLLED for (int y = share->y; y < share->end_y; y += POINTS * spacing) {
        Point points[POINTS];
        UNROLL for (int i = 0; i < POINTS; ++i) {
            locate_point(p, at[i], points + i);
        }
        // The next line's coordinates travel while this one is sampled.
        if (y + POINTS * spacing < share->end_y) {
            read_points(coordinates, p, share, &line, y + POINTS * spacing, at);
        }
        int first = share->first_channel;
        ROLLED do {
            Result results[POINTS][ELEMENTS];
            UNROLL for (int i = 0; i < POINTS; ++i) {
                sample_block(source, p, access, share, points + i, first, results[i]);
            }
            UNROLL for (int i = 0; i < POINTS; ++i) {
                if (i == 0 || y + i * spacing < share->end_y) {
                    store_block(destination, p, access, share, y + i * spacing, first, results[i]);
                }
            }
            first += ELEMENTS * team_size(p);
        }
        while (first < share->end_channel)
            ;
    }
}
