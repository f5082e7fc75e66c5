// Grid sample and the warps. A work-item finds the taps of POINTS pixels once, and then samples a
// group of channels at them, ELEMENTS at a time, with the loads ahead of the stores. Where channels
// lie side by side in memory, a team of neighbouring items shares a pixel's channels.
// Options: those of common/coordinates.cl and common/padding.cl, and
//   POINTS, ELEMENTS  as above
//   RUN               channels that are moved at once, where the real address allows it
//   LOAD_RUNS         1 if a run is adjacent in the source; STORE_RUNS, in the destination
//   PACKED            a tensor packs its channels
//   ADJACENT_TAPS     the source's step along x is one element
//   FILL              what lies outside the source is not zero
#include "common/coordinates.cl"
#include "common/destination.cl"
#include "common/padding.cl"
#include "common/source.cl"

#define Z_TAPS (RANK == 3 ? TAPS : 1)

typedef struct {
    Taps x, y, z;
    SourceOffset rows[Z_TAPS][TAPS];  // each at x.first
    DestinationOffset destination;
    bool exists, is_nan;
} Point;

// How an item moves its channels. Constant wherever it is used.
typedef struct {
    int run;
    bool loads_runs, stores_runs;
} Access;

INLINE SourceOffset x_step(const SampleParameters* p) {
#ifdef ADJACENT_TAPS
    return 1;
#else
    return source_offset(p->axes[0].source_step);
#endif
}

// Unsigned, because the offset of a tap that lies outside, and is never read, may wrap.
INLINE SourceOffset offset_by(SourceOffset offset, int index, SourceOffset step) {
#if defined(SOURCE_IMAGE) || defined(WIDE)
    return offset + index * step;
#else
    return (int)((uint)offset + (uint)index * (uint)step);
#endif
}

INLINE void locate_point(const SampleParameters* p, const float* at, Point* point) {
    const Taps flat = {0, {0}, {1}, {true}};
    point->x = find_taps(p->axes[0], p->cubic_coefficient, at[0]);
    point->y = find_taps(p->axes[1], p->cubic_coefficient, at[1]);
    point->z = RANK == 3 ? find_taps(p->axes[2], p->cubic_coefficient, at[RANK - 1]) : flat;
    point->is_nan = gives_nan(at[0]) | gives_nan(at[1]) | gives_nan(at[RANK - 1]);
    if (TAPS > 1 && point->is_nan) {
        point->y.weight[0] = NAN;
    }
    const SourceOffset start = offset_by((SourceOffset)0, point->x.first, x_step(p));
    UNROLL for (int kz = 0; kz < Z_TAPS; ++kz) {
        const SourceOffset plane = offset_by(start, point->z.first + point->z.shift[kz],
                                             source_offset(p->axes[2].source_step));
        UNROLL for (int ky = 0; ky < TAPS; ++ky) {
            point->rows[kz][ky] = offset_by(plane, point->y.first + point->y.shift[ky],
                                            source_offset(p->axes[1].source_step));
        }
    }
}

// The values of one run of channels at one tap: zero if the tap lies outside.
INLINE void load_tap(SOURCE, const SampleParameters* p, Access access, const Point* point,
                     const SourcePlace* channels, const int* lanes, int kz, int ky, int kx,
                     Value* values) {
    const bool inside = point->z.inside[kz] & point->y.inside[ky] & point->x.inside[kx];
    const SourceOffset shift = point->x.shift[kx] * x_step(p);
    uint4 run = 0;
    if (access.loads_runs && inside) {
        run = fetch_run(source, channels[0] + point->rows[kz][ky] + shift, access.run);
    }
    UNROLL for (int e = 0; e < RUN; ++e) {
        SourceBits bits = 0;
        if (access.loads_runs) {
            bits = run_element(run, e);
        } else if (e < access.run && inside) {
            bits = fetch_element(source, channels[e] + point->rows[kz][ky] + shift, lanes[e]);
        }
        values[e] = decode_source(bits);
    }
}

#if TAPS == 1
INLINE void sample_run(SOURCE, const SampleParameters* p, Access access, const Point* point,
                       const SourcePlace* channels, const int* lanes, Result* results) {
    load_tap(source, p, access, point, channels, lanes, 0, 0, 0, results);
    UNROLL for (int e = 0; e < RUN; ++e) {
        if (point->is_nan) {
            results[e] = result_from_bits(p->not_a_number[0], p->not_a_number[1]);
        } else if (!(point->x.inside[0] & point->y.inside[0] & point->z.inside[0])) {
            results[e] = result_from_bits(p->fill[0], p->fill[1]);
        }
    }
}
#else
INLINE float outside_weight(const Point* point) {
    float total = 0;
    UNROLL for (int k = 0; k < Z_TAPS * TAPS * TAPS; ++k) {
        const int kx = k % TAPS, ky = k / TAPS % TAPS, kz = k / (TAPS * TAPS);
        if (!(point->z.inside[kz] & point->y.inside[ky] & point->x.inside[kx])) {
            total += point->z.weight[kz] * point->y.weight[ky] * point->x.weight[kx];
        }
    }
    return total;
}

INLINE void accumulate(int tap, float weight, const float* values, float* sums) {
    UNROLL for (int e = 0; e < RUN; ++e) {
        sums[e] = tap == 0 ? values[e] * weight : values[e] * weight + sums[e];
    }
}

INLINE void sample_run(SOURCE, const SampleParameters* p, Access access, const Point* point,
                       const SourcePlace* channels, const int* lanes, Result* results) {
    UNROLL for (int kz = 0; kz < Z_TAPS; ++kz) {
        float plane[RUN];
        UNROLL for (int ky = 0; ky < TAPS; ++ky) {
            float row[RUN];
            UNROLL for (int kx = 0; kx < TAPS; ++kx) {
                float values[RUN];
                load_tap(source, p, access, point, channels, lanes, kz, ky, kx, values);
                accumulate(kx, point->x.weight[kx], values, row);
            }
            accumulate(ky, point->y.weight[ky], row, plane);
        }
        accumulate(kz, point->z.weight[kz], plane, results);
    }
#ifdef FILL
    const float outside = outside_weight(point);
    UNROLL for (int e = 0; e < RUN; ++e) {
        results[e] += outside != 0 ? outside * as_float(p->fill[0]) : 0;
    }
#endif
}
#endif

// The channel of element `e` in the block that starts at `first`.
INLINE int channel_of(const SampleParameters* p, Access access, int first, int member, int e) {
    return first + (e / access.run * (int)p->team.value + member) * access.run + e % access.run;
}

INLINE void locate_channel(const SampleParameters* p, Access access, SourcePlace image, int channel,
                           SourcePlace* place, int* lane) {
    channel = min(channel, access.loads_runs ? (p->channels - 1) & -access.run : p->channels - 1);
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

INLINE void sample_block(SOURCE, DESTINATION, const SampleParameters* p, Access access,
                         const Point* points, SourcePlace from, DestinationPlace to, int first,
                         int member) {
    SourcePlace places[ELEMENTS];
    int lanes[ELEMENTS];
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
        locate_channel(p, access, from, channel_of(p, access, first, member, e), places + e,
                       lanes + e);
    }
    Result results[POINTS][ELEMENTS];
    UNROLL for (int i = 0; i < POINTS; ++i) {
        Result run[RUN];
        UNROLL for (int e = 0; e < ELEMENTS; ++e) {
            if (e % access.run == 0) {
                sample_run(source, p, access, points + i, places + e, lanes + e, run);
            }
            results[i][e] = run[e % access.run];
#ifdef PACKED
            if (channel_of(p, access, first, member, e) >= p->channels) {
                results[i][e] = (Result)0;
            }
#endif
        }
    }
    const int length = access.stores_runs ? access.run : 1;
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
        const int channel = channel_of(p, access, first, member, e);
        UNROLL for (int i = 0; i < POINTS; ++i) {
            if (e % length == 0 && points[i].exists && channel < p->stored_channels) {
                store_run(destination, to + destination_channel(p, channel) + points[i].destination,
                          length, results[i] + e);
            }
        }
    }
}

INLINE void sample_channels(SOURCE, DESTINATION, const SampleParameters* p, Access access,
                            const Point* points, SourcePlace from, DestinationPlace to, int group,
                            int member) {
    int first = group * p->channels_per_group;
    const int end = min(first + p->channels_per_group, p->stored_channels);
    ROLLED do {
        sample_block(source, destination, p, access, points, from, to, first, member);
        first += ELEMENTS * p->team.value;
    }
    while (first < end)
        ;
}

KERNEL grid_sample(SOURCE, DESTINATION, COORDINATES, const SampleParameters p) {
    Item number = item_number();
    if (number >= (Item)to_index(p.header.items)) {
        return;
    }
    const int member = take_digit(&number, p.team);
    int x = take_digit(&number, p.tile_width);
    int y = take_digit(&number, p.tile_height);
    x += take_digit(&number, p.x_tiles) * p.tile_width.value;
    y += take_digit(&number, p.y_tiles) * p.tile_height.value * POINTS;
    const int z = RANK == 3 ? take_digit(&number, p.depth) : 0;
    const int group = take_digit(&number, p.channel_groups);
    const int batch = (int)number;
    if (x >= p.axes[0].length || y >= p.axes[1].length) {
        return;
    }

    const Line line = open_line(coordinates, p.header.coordinates, &p.coordinates, batch, z, x);
    float at[POINTS][RANK];
    Point points[POINTS];
    UNROLL for (int i = 0; i < POINTS; ++i) {
        const int row = min(y + i * (int)p.tile_height.value, p.axes[1].length - 1);
        points[i].exists = row == y + i * (int)p.tile_height.value;
        points[i].destination = row * destination_offset(p.axes[1].destination_step);
        UNROLL for (int k = 0; k < RANK; ++k) {
            at[i][k] = coordinate(coordinates, &p.coordinates, &line, row, k);
        }
    }
    UNROLL for (int i = 0; i < POINTS; ++i) {
        locate_point(&p, at[i], points + i);
    }

    const SourcePlace source_start = source_origin(source, p.header.source);
    const DestinationPlace destination_start =
        destination_origin(destination, p.header.destination);
    const SourcePlace from = source_start + batch * source_offset(p.source_batch_step);
    const DestinationPlace to =
        destination_start + (batch * destination_offset(p.destination_batch_step) +
                             z * destination_offset(p.axes[2].destination_step) +
                             x * destination_offset(p.axes[0].destination_step));
#if !defined(SOURCE_IMAGE) && !defined(DESTINATION_IMAGE) && RUN > 1
    if (!source_holds_runs(source_start, p.source_alignment, RUN) ||
        !destination_holds_runs(destination_start, p.destination_alignment, RUN)) {
        sample_channels(source, destination, &p, (Access){1, false, false}, points, from, to, group,
                        member);
        return;
    }
#endif
    sample_channels(source, destination, &p, (Access){RUN, LOAD_RUNS, STORE_RUNS}, points, from, to,
                    group, member);
}
