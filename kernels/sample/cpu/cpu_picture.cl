// Linear sampling of an interleaved 8-bit picture, for CPUs. A work-item finds the windows of a
// tile, sixteen at a time, and then blends them. One load takes all channels of a row's two taps.
// Options: those of windows.cl and sample/antialias.cl, and
//   PIXEL_BYTES  the source's channels: 3 or 4
//   CHANNELS     the destination's, up to 4
//   INTERLEAVED  they alternate in its rows; else each has a plane
//   NORMALIZE, REORDER  as in sample/channels.cl
#define ROW_BYTES 8
#include "lib/stages.h"
#include "sample/antialias.cl"
#include "sample/cpu/rows.cl"
#include "sample/cpu/tile.cl"
#include "sample/cpu/windows.cl"

// In the source's order, and then the fill's weight.
typedef struct {
    float16 channels[PIXEL_BYTES], outside;
} Sums;

// The load of the upper row has its spare bytes last, and the lower one's first, so that both stay
// inside the picture.
INLINE void add_samples(const global uchar* from, int row_step, const Windows* windows,
                        Sums* sums) {
    UNROLL for (int side = 0; side < 2; ++side) {
#define HALF(vector) ((float8*)&(vector))[side]
        int corners[LANES / 2];
        UNROLL for (int i = 0; i < LANES / 2; ++i) {
            corners[i] = ((const volatile int*)&windows->corner)[side * LANES / 2 + i];
        }
        UNROLL for (int ky = 0; ky < 2; ++ky) {
            const int spare = ky * (ROW_BYTES - 2 * PIXEL_BYTES);
            uint8 words[2];
            load_words(from + ky * row_step - spare, corners, words);
            UNROLL for (int k = 0; k < 2 * PIXEL_BYTES; ++k) {
                const uint8 bytes = words[(spare + k) / 4] >> (spare + k) % 4 * 8 & 255;
                const float8 weight =
                    HALF(windows->weights[0][k / PIXEL_BYTES]) * HALF(windows->weights[1][ky]);
                HALF(sums->channels[k % PIXEL_BYTES]) +=
                    CONVERT(float, as_int16((uint16)(bytes, bytes))).lo * weight;
            }
        }
    }
#if FILL
    sums->outside += windows->filled;
#endif
}

#if MOST_SAMPLES > 1

INLINE int samples_along(const SampleParameters* p, const Field* matrix, int axis) {
    return samples_for_column(p, axis,
                              (float2)(matrix->entries[0][axis], matrix->entries[1][axis]));
}

INLINE void antialias(const global uchar* from, const SampleParameters* p, const Field* matrix,
                      int2 counts, int x, int y, Sums* sums) {
    const float2 spacing = 1 / convert_float2(counts);
    const float share = spacing.x * spacing.y;
    ROLLED for (int ky = 0; ky < counts.y; ++ky) {
        const float down = y + sample_offset(ky, counts.y, spacing.y);
        Windows windows[MOST_SAMPLES];
        ROLLED for (int kx = 0; kx < counts.x; ++kx) {
            const float16 across = count_from(x) + sample_offset(kx, counts.x, spacing.x);
            const float16 at[RANK] = {
                apply_row(matrix->entries[0], &p->coordinates, across, down, 0),
                apply_row(matrix->entries[1], &p->coordinates, across, down, 0)};
            find_windows(p, at, windows + kx);
        }
        Sums row = {0};
        ROLLED for (int kx = 0; kx < counts.x; ++kx) {
            add_samples(from, p->axes[1].source_step.x, windows + kx, &row);
        }
        UNROLL for (int c = 0; c < PIXEL_BYTES; ++c) {
            sums->channels[c] += row.channels[c] * share;
        }
        sums->outside += row.outside * share;
    }
}

#endif

INLINE void store_pixels(TABLES, const CpuPictureParameters* p, const Sums* sums, int pixels,
                         global DestinationBits* to) {
    DestinationVector results[CHANNELS];
    UNROLL for (int c = 0; c < CHANNELS; ++c) {
        const global ChannelConstants* own =
            (const global ChannelConstants*)(tables + p->own.constants + c * p->own.constants_step);
        float16 value = sums->channels[REORDER ? tables[p->own.order + c] : c % PIXEL_BYTES];
        if (FILL) {
            value += sums->outside * as_float(own->fill[0]);
        }
        results[c] =
            encode_results(NORMALIZE ? (value - own->mean) * own->inverse_deviation : value);
    }
    UNROLL for (int k = 0; k < CHANNELS; ++k) {
#if INTERLEAVED
#define LANE(i) \
    ((const DestinationBits*)&results[(LANES * k + (i)) % CHANNELS])[(LANES * k + (i)) / CHANNELS]
#define FOUR(i) LANE(i), LANE(i + 1), LANE(i + 2), LANE(i + 3)
        store_destination((DestinationVector)(FOUR(0), FOUR(4), FOUR(8), FOUR(12)), to + LANES * k,
                          clamp(pixels * CHANNELS - LANES * k, 0, LANES));
#else
        store_destination(results[k], to + k * to_index(p->sampling.destination_channel.step),
                          pixels);
#endif
    }
}

KERNEL cpu_picture(const global uchar* restrict source, global uchar* restrict destination,
                   const global uchar* restrict coordinates, TABLES,
                   const CpuPictureParameters parameters) {
    AGREE_WITH_HOST(parameters, 0);
    const SampleParameters* p = &parameters.sampling;
    const Item number = item_number();
    if (number >= (Item)to_index(p->header.items)) {
        return;
    }
    const Tile tile = locate_tile(source, destination, coordinates, p, number);
#if MOST_SAMPLES > 1
    const int2 counts = (int2)(samples_along(p, &tile.field, 0), samples_along(p, &tile.field, 1));
#else
    Windows all[tile_capacity];
    Windows* windows = all;
    ROLLED for (int y = tile.first_y; y < tile.end_y; ++y) {
        ROLLED for (int x = tile.first_x; x < tile.end_x; x += LANES, ++windows) {
            float16 at[RANK];
            find_points(&tile.field, &p->coordinates, x, y, 0, min(tile.end_x - x, LANES),
                        to_index(p->coordinates.along[1].step), at);
            find_windows(p, at, windows);
            // In turn, so that a few rows name every lane's cache line.
            UNROLL for (int i = 0; i < 4; ++i) {
                fetch_early(tile.source + ((const int*)&windows->corner)[4 * i + (y & 3)]);
            }
            fetch_early(tile.destination + y * to_index(p->axes[1].destination_step) +
                        x * to_index(p->axes[0].destination_step));
        }
    }
    windows = all;
#endif

    ROLLED for (int y = tile.first_y; y < tile.end_y; ++y) {
        ROLLED for (int x = tile.first_x; x < tile.end_x; x += LANES) {
            const int pixels = min(tile.end_x - x, LANES);
            Sums sums = {0};
#if MOST_SAMPLES > 1
            antialias(tile.source, p, &tile.field, counts, x, y, &sums);
#else
            add_samples(tile.source, p->axes[1].source_step.x, windows++, &sums);
#endif
            store_pixels(tables, &parameters, &sums, pixels,
                         tile.destination + y * to_index(p->axes[1].destination_step) +
                             x * to_index(p->axes[0].destination_step));
        }
    }
}
