// A work-item's task in a grid sample. It walks down a few lines. In each it finds the taps of
// POINTS pixels once, and then samples a group of channels at them, ELEMENTS at a time, with the
// loads ahead of the stores. Where channels lie side by side in memory, a team of neighbouring
// items divides a pixel's channels. A tile of 3 by 2 items, a to f, with POINTS 2:
//
//   a b c   |
//   d e f   | one line: each item's pixels lie a tile's height apart
//   a b c   |
//   d e f   |
//   a b c     the next line
//
//   POINTS, ELEMENTS      as above
//   ALL_CHANNELS_AT_ONCE  ELEMENTS holds all the channels that there are
//   CHANNEL_TEAMS         a team may be more than one item
//   GROUP_IS_TILE         a work-group is one tile, so that its items read the same planes
//   PACKED                a tensor packs its channels
#include "sample/coordinates.cl"
#include "sample/direct/point.cl"

// What a work-item does: its column of pixels, and its channels.
typedef struct {
    int x, y, z, batch, end_y;
    int member, first_channel, end_channel;
} Task;

INLINE int team_size(const SampleParameters* p) {
#if CHANNEL_TEAMS
    return p->team.value;
#else
    return 1;
#endif
}

INLINE Task locate_task(const SampleParameters* p, Item number) {
    Task task = {0};
#if CHANNEL_TEAMS
    task.member = take_digit(&number, p->team);
    if (task.member > 0) {
        TAKES_PATH(channel_teams);
    }
#endif
#if GROUP_IS_TILE
    Item in_tile = get_local_id(0);
    task.x = take_digit(&in_tile, p->tile_width);
    task.y = in_tile < p->tile_height.value ? (int)in_tile : p->axes[1].length;
    number = group_number();
#else
    task.x = take_digit(&number, p->tile_width);
    task.y = take_digit(&number, p->tile_height);
#endif
    task.x += take_digit(&number, p->x_tiles) * p->tile_width.value;
    const int top = take_digit(&number, p->y_tiles) * p->rows_per_tile;
    task.y += top;
    task.end_y = min(top + p->rows_per_tile, p->axes[1].length);
    task.z = RANK == 3 ? take_digit(&number, p->depth) : 0;
#if ALL_CHANNELS_AT_ONCE && PACKED
    task.end_channel = p->stored_channels;  // a run may be longer
#elif ALL_CHANNELS_AT_ONCE
    TAKES_PATH(all_channels_at_once);
    task.end_channel = ELEMENTS;
#else
    task.first_channel = take_digit(&number, p->channel_groups) * p->channels_per_group;
    task.end_channel = min(task.first_channel + p->channels_per_group, p->stored_channels);
#endif
    task.batch = (int)number;
    return task;
}

// The channel of element `e` in the block that starts at `first`.
INLINE int channel_of(const SampleParameters* p, Access access, int first, int member, int e) {
    return first + (e / access.run * team_size(p) + member) * access.run + e % access.run;
}

INLINE void locate_channel(const SampleParameters* p, Access access, SourceOffset image,
                           int channel, SourceOffset* place, int* lane) {
#if PACKED || !ALL_CHANNELS_AT_ONCE
    channel = min(channel, access.loads_runs ? (p->channels - 1) & -access.run : p->channels - 1);
#endif
    *lane = 0;
#if PACKED
    *lane = lane_of(channel, p->source_channel.lane_bits);
    channel >>= p->source_channel.lane_bits;
#endif
    *place = image + channel * source_offset(p->source_channel.step);
#if !SOURCE_IMAGE
    *place += *lane;
    *lane = 0;
#endif
}

INLINE DestinationOffset destination_channel(const SampleParameters* p, int channel) {
    const Stride stride = p->destination_channel;
#if PACKED
    return (channel >> stride.lane_bits) * destination_offset(stride.step) +
           destination_lane(lane_of(channel, stride.lane_bits));
#else
    return channel * destination_offset(stride.step);
#endif
}

INLINE void sample_block(SOURCE, const SampleParameters* p, Access access, const Task* task,
                         const Point* point, int first, Result* results) {
    const SourceOffset image =
        source_origin(p->header.origins.source) + task->batch * source_offset(p->source_batch_step);
    SourceOffset places[ELEMENTS];
    int lanes[ELEMENTS];
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
        locate_channel(p, access, image, channel_of(p, access, first, task->member, e), places + e,
                       lanes + e);
    }
    Result run[RUN];
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
        if (e % access.run == 0) {
            sample_run(source, p, access, point, places + e, lanes + e, run);
        }
        results[e] = run[e % access.run];
#if PACKED
        if (channel_of(p, access, first, task->member, e) >= p->channels) {
            results[e] = (Result)0;
        }
#endif
    }
}

INLINE DestinationOffset destination_pixel(const SampleParameters* p, const Task* task, int y) {
    return destination_origin(p->header.origins.destination) +
           task->batch * destination_offset(p->destination_batch_step) +
           task->z * destination_offset(p->axes[2].destination_step) +
           task->x * destination_offset(p->axes[0].destination_step) +
           y * destination_offset(p->axes[1].destination_step);
}

INLINE void store_block(DESTINATION, const SampleParameters* p, Access access, const Task* task,
                        int y, int first, const Result* results) {
    const DestinationOffset pixel = destination_pixel(p, task, y);
    const int length = access.stores_runs ? access.run : 1;
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
        const int channel = channel_of(p, access, first, task->member, e);
        if (e % length == 0 && ((ALL_CHANNELS_AT_ONCE && !PACKED) || channel < task->end_channel)) {
            store_run(destination, pixel + destination_channel(p, channel), length, results + e);
        }
    }
}

INLINE void read_points(COORDINATES, const SampleParameters* p, const Task* task, const Line* line,
                        int y, float at[POINTS][RANK]) {
    UNROLL for (int i = 0; i < POINTS; ++i) {
        const int row = i == 0 || MATRIX_ROWS != 0
                            ? y + i * (int)p->tile_height.value
                            : min(y + i * (int)p->tile_height.value, task->end_y - 1);
        UNROLL for (int k = 0; k < RANK; ++k) {
            at[i][k] = coordinate(coordinates, &p->coordinates, line, row, k);
        }
    }
}

// No tap of any point needs padding.
INLINE bool are_clear(const SampleParameters* p, float at[POINTS][RANK]) {
    bool clear = true;
    UNROLL for (int i = 0; i < POINTS * RANK; ++i) {
        clear &= is_clear(p->axes[i % RANK], at[i / RANK][i % RANK]);
    }
    return clear;
}

// Samples the line whose first pixel is `y`, and replaces its coordinates with the next line's.
INLINE void run_line(SOURCE, DESTINATION, COORDINATES, const SampleParameters* p, Access access,
                     const Task* task, const Line* line, int y, float at[POINTS][RANK],
                     bool clear) {
    const int spacing = p->tile_height.value;
    Point points[POINTS];
    UNROLL for (int i = 0; i < POINTS; ++i) {
        locate_point(p, at[i], clear, points + i);
    }
    // The next line's coordinates travel while this one is sampled.
    if (MATRIX_ROWS != 0 || y + POINTS * spacing < task->end_y) {
        read_points(coordinates, p, task, line, y + POINTS * spacing, at);
    }
    int first = ALL_CHANNELS_AT_ONCE ? 0 : task->first_channel;
    ROLLED do {
        Result results[POINTS][ELEMENTS];
        UNROLL for (int i = 0; i < POINTS; ++i) {
            sample_block(source, p, access, task, points + i, first, results[i]);
        }
        UNROLL for (int i = 0; i < POINTS; ++i) {
            if (i == 0 || y + i * spacing < task->end_y) {
                store_block(destination, p, access, task, y + i * spacing, first, results[i]);
            }
        }
        first += ELEMENTS * team_size(p);
    }
    while (!ALL_CHANNELS_AT_ONCE && first < task->end_channel)
        ;
}

INLINE void run_task(SOURCE, DESTINATION, COORDINATES, const SampleParameters* p, Access access,
                     const Task* task) {
    const Line line = open_line(coordinates, p->header.origins.coordinates, &p->coordinates,
                                task->batch, task->z, task->x);
    float at[POINTS][RANK];
    read_points(coordinates, p, task, &line, task->y, at);
    ROLLED for (int y = task->y; y < task->end_y; y += POINTS * (int)p->tile_height.value) {
        // Two forms of a line take registers that images and copies of planes need more.
        if (!SOURCE_IMAGE && !GROUP_IS_TILE && holds_nearby(are_clear(p, at))) {
            TAKES_PATH(clear_points);
            run_line(source, destination, coordinates, p, access, task, &line, y, at, true);
        } else {
            run_line(source, destination, coordinates, p, access, task, &line, y, at, false);
        }
    }
}
