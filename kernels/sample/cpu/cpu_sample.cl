// Grid sample and the warps between buffers, for CPUs. A work-item finds the windows of a tile of
// pixels, sixteen at a time, keeps them in private memory, and then samples a group of channels.
// Options: those of the files that it includes, and
//   KNOWN_RUN  the channels that lie side by side, if they are as few as a picture has; else 0
#include "sample/cpu/taps.cl"
#include "sample/cpu/tile.cl"

#if TAPS == 1
INLINE Results sample(const SampleParameters* p, const global SourceBits* from, Steps steps,
                      const int* corners, const Windows* windows, int count) {
    const Values taps = load_corners(from, corners, count);
    const float16 weight = windows->weights[RANK - 1][0];
    const Values value = is_tap(weight) ? taps : as_values((int16)p->fill[0]);
    return weight != weight ? as_values((int16)p->not_a_number[0]) : value;
}
#else
INLINE float16 blend(const global SourceBits* from, Steps steps, const int* corners,
                     const Windows* windows, int count, bool careful) {
    float16 sum = 0;
    ROLLED for (int kz = 0; kz < (RANK == 3 ? TAPS : 1); ++kz) {
        const float16 plane =
            blend_plane(from + kz * steps.z, corners, steps, windows, count, careful);
        sum =
            RANK == 3 ? add_tap(sum, plane, windows->weights[RANK - 1][kz], int16, careful) : plane;
    }
    return sum;
}

INLINE Results sample(const SampleParameters* p, const global SourceBits* from, Steps steps,
                      const int* corners, const Windows* windows, int count) {
    float16 sum = blend(from, steps, corners, windows, count, false);
    // A NaN may have come from a pixel that is no tap.
    const float8 both = count > LANES / 2 ? sum.lo + sum.hi : sum.lo;
    if (!every_lane(both == both)) {
        TAKES_PATH(masked_taps);
        conceal_address(from);
        conceal_address(corners);
        sum = blend(from, steps, corners, windows, count, true);
    }
#if FILL
    sum += windows->filled;
#endif
    return sum;
}
#endif

// Hardware cannot foresee where a grid leads. On a smooth one, a few pixels of each vector name
// all the cache lines of a tile.
INLINE void fetch_windows_early(const global SourceBits* from, Steps steps,
                                const Windows* windows) {
    UNROLL for (int i = 0; i < 4; ++i) {
        UNROLL for (int kz = 0; kz < (RANK == 3 ? TAPS : 1); ++kz) {
            fetch_early(from + kz * steps.z + i % 2 * (TAPS - 1) * steps.y +
                        ((const int*)&windows->corner)[5 * i]);
        }
    }
}

#if INTERLEAVED
#define RUN (KNOWN_RUN > 0 ? KNOWN_RUN : p->run)

// Every lane gets the window of pixel `lane`.
INLINE Windows spread(const Windows* windows, int lane) {
    Windows one;
    UNROLL for (int i = 0; i < RANK * TAPS; ++i) {
        one.weights[i / TAPS][i % TAPS] =
            ((const float*)&windows->weights[i / TAPS][i % TAPS])[lane];
    }
#if FILL
    one.filled = ((const float*)&windows->filled)[lane];
#endif
    return one;
}

INLINE void sample_pixels(const CpuSampleParameters* p, const global SourceBits* from, Steps steps,
                          const Windows* windows, const Windows* next, int pixels,
                          global DestinationBits* to) {
    TAKES_PATH(lanes_are_channels);
    const Index x_step = to_index(p->sampling.axes[0].destination_step);
    ROLLED for (int lane = 0; lane < pixels; ++lane) {
        const Windows one = spread(windows, lane);
        const int corner = ((const int*)&windows->corner)[lane];
        // The rest of a window was part of its neighbours'.
        const global SourceBits* coming =
            from + ((const int*)&next->corner)[lane] +
            (TAPS - 1) * (steps.x + steps.y + (RANK == 3 ? steps.z : 0));
        ROLLED for (int c = 0; c < RUN; c += LANES) {
            fetch_early(coming + c);
            fetch_early(coming + c - (TAPS - 1) * steps.y);
            fetch_early(to + c + LANES * x_step);
            const int count = min(RUN - c, LANES);
            store_destination(
                encode_results(sample(&p->sampling, from + c, steps, &corner, &one, count)), to + c,
                count);
        }
        to += x_step;
    }
}
#else
INLINE void sample_pixels(const CpuSampleParameters* p, const global SourceBits* from, Steps steps,
                          const Windows* windows, const Windows* next, int pixels,
                          global DestinationBits* to) {
    TAKES_PATH(lanes_are_pixels);
    const int* corners = (const int*)&windows->corner;
    store_destination(encode_results(sample(&p->sampling, from, steps, corners, windows, LANES)),
                      to, pixels);
}
#endif

KERNEL cpu_sample(const global uchar* restrict source, global uchar* restrict destination,
                  const global uchar* restrict coordinates, const CpuSampleParameters parameters) {
    AGREE_WITH_HOST(parameters, 0);
    const SampleParameters* p = &parameters.sampling;
    const Item number = item_number();
    if (number >= (Item)to_index(p->header.items)) {
        return;
    }
    const Tile tile = locate_tile(source, destination, coordinates, p, number);
    const int first_run = tile.channel_group * p->channels_per_group;
    const int end_run = min(first_run + p->channels_per_group, p->channels);
    const Steps steps = {p->axes[0].source_step.x, p->axes[1].source_step.x,
                         p->axes[2].source_step.x};
    const Index source_run_step = to_index(parameters.source_run_step);
    const Index run_step = to_index(parameters.destination_run_step);
    const Index x_step = to_index(p->axes[0].destination_step);
    const Index y_step = to_index(p->axes[1].destination_step);
    const global SourceBits* from = tile.source + first_run * source_run_step;
    global DestinationBits* to =
        tile.destination + (first_run * run_step + tile.z * to_index(p->axes[2].destination_step));

    if (p->axes[1].length == 1) {
        TAKES_PATH(one_long_row);
    }

    const Index next_tile =
        p->x_tiles.value > 1   ? (int)p->tile_width.value * to_index(p->coordinates.along[0].step)
        : p->y_tiles.value > 1 ? (int)p->tile_height.value * to_index(p->coordinates.along[1].step)
                               : to_index(p->coordinates.batch.step);
    Windows all[tile_capacity];
    Windows* windows = all;
    ROLLED for (int y = tile.first_y; y < tile.end_y; ++y) {
        ROLLED for (int x = tile.first_x; x < tile.end_x; x += LANES, ++windows) {
            float16 at[RANK];
            find_points(&tile.field, &p->coordinates, x, y, tile.z, min(tile.end_x - x, LANES),
                        next_tile, at);
            find_windows(p, at, windows);
            fetch_windows_early(from, steps, windows);
            fetch_early(to + y * y_step + x * x_step);
        }
    }

    const Windows* last = windows - 1;
    ROLLED for (int run = first_run; run < end_run;
                ++run, from += source_run_step, to += run_step) {
        windows = all;
        ROLLED for (int y = tile.first_y; y < tile.end_y; ++y) {
            ROLLED for (int x = tile.first_x; x < tile.end_x; x += LANES, ++windows) {
                global DestinationBits* place = to + y * y_step + x * x_step;
                if (run + 1 < end_run) {
                    fetch_windows_early(from + source_run_step, steps, windows);
                    fetch_early(place + run_step);
                }
                sample_pixels(&parameters, from, steps, windows,
                              windows == last ? windows : windows + 1, min(tile.end_x - x, LANES),
                              place);
            }
        }
    }
}
