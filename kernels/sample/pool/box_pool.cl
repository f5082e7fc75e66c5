// RoIAlign's average and linear crop-and-resize, between buffers, for GPUs and CPUs. A work-group
// takes a tile of one box's bins. It lists their taps once in local memory, and then goes through
// its jobs: one bin in a few blocks of channels each. All boxes come before the next channels, so
// that overlapping ones find their planes in the cache.
//
// A team of neighbouring items may divide a job's columns of taps. A warp then reads along one row
// of the source, where it would otherwise touch several:
//
//   | a b c d | a b c d | ...     the taps of two bins, for teams of 4
//
// Options: those of taps.cl and sample/channels.cl, and
//   ELEMENTS     the channels in a block; the tensors have at least as many
//   ROWS         the rows of taps that are loaded at once
//   TEAM         the items that share a job
//   INTERLEAVED  a pixel's channels are adjacent in both tensors
#include "lib/destination.cl"
#include "lib/source.cl"
#include "sample/channels.cl"
#include "sample/pool/taps.cl"

#define JOBS_AT_ONCE (GROUP_SIZE / TEAM)

typedef struct {
    int number;  // of the box
    int x, y;
} Tile;

typedef struct {
    int column, row;  // in the tile
    int channel;      // the first
} Job;

// A job outside the destination starts past its channels.
INLINE Job find_job(const PoolParameters* p, Tile tile, Item number) {
    Job job;
    int layer = INTERLEAVED ? take_digit(&number, p->layers) : 0;
    job.column = take_digit(&number, p->tile_width);
    job.row = INTERLEAVED ? (int)number : take_digit(&number, p->tile_height);
    layer = INTERLEAVED ? layer : (int)number;
    const bool exists = layer < (int)p->layers.value && job.row < (int)p->tile_height.value &&
                        tile.x + job.column < p->width && tile.y + job.row < p->height;
    job.channel = exists ? ((int)get_group_id(1) * (int)p->layers.value + layer) * p->job_channels
                         : p->channels;
    return job;
}

#define channel_step(steps) (INTERLEAVED ? 1 : to_index((steps).channel))

// The last block moves back, to end with the channels.
INLINE int block_start(const PoolParameters* p, int channel) {
    return min(channel, p->channels - ELEMENTS);
}

INLINE void add_taps(SOURCE, TABLES, const PoolParameters* p, const local TileTaps* taps,
                     const local Box* box, Tile tile, Job job, int block, bool listed,
                     float* sums) {
    const int row = most_tile_side + job.row;
    const TapRange across = taps->ranges[job.column], down = taps->ranges[row];
    const Index planes =
        box->batch * to_index(p->source.batch) + (REORDER ? 0 : block * channel_step(p->source));
    ROLLED for (int kx = (uint)get_local_id(0) % TEAM; kx < across.count; kx += TEAM) {
        const Tap x = find_tap(taps, job.column, across, &box->x, tile.x + job.column, kx, listed);
        const Index top = planes + x.pixel * to_index(p->source.x);
        float column[ELEMENTS] = {0};
        ROLLED for (int ky = 0; ky < down.count; ky += listed ? ROWS : 1) {
            float values[ROWS][ELEMENTS], weights[ROWS];
            UNROLL for (int k = 0; k < (listed ? ROWS : 1); ++k) {
                const Tap y = find_tap(taps, row, down, &box->y, tile.y + job.row,
                                       min(ky + k, down.count - 1), listed);
                const global SourceBits* pixel = source + (top + y.pixel * to_index(p->source.y));
                weights[k] = y.weight;
                UNROLL for (int e = 0; e < ELEMENTS; ++e) {
                    const Index channel = REORDER ? source_channel(tables, p->own, block + e) : e;
                    if (k == 0 || ky + k < down.count) {
                        values[k][e] = decode_source(pixel[channel * channel_step(p->source)]);
                    } else {
                        values[k][e] = 0;
                    }
                }
            }
            UNROLL for (int k = 0; k < (listed ? ROWS : 1); ++k) {
                UNROLL for (int e = 0; e < ELEMENTS; ++e) {
                    column[e] += weights[k] * values[k][e];
                }
            }
        }
        UNROLL for (int e = 0; e < ELEMENTS; ++e) {
            sums[e] += x.weight * column[e];
        }
    }
}

// This item's part of a block's sums.
INLINE void sum_block(SOURCE, TABLES, const PoolParameters* p, const local TileTaps* taps,
                      const local Box* box, Tile tile, Job job, int channel, float* sums) {
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
        sums[e] = 0;
    }
    if (channel >= p->channels) {
        return;
    }
    if ((taps->ranges[job.column].first_sample &
         taps->ranges[most_tile_side + job.row].first_sample) < 0) {
        add_taps(source, tables, p, taps, box, tile, job, block_start(p, channel), true, sums);
    } else {
        add_taps(source, tables, p, taps, box, tile, job, block_start(p, channel), false, sums);
    }
}

typedef struct {
    Index place;
    float outside;  // the share of the samples, or NaN if the box gives that
} Bin;

INLINE Bin find_bin(const PoolParameters* p, const local TileTaps* taps, const local Box* box,
                    Tile tile, Job job) {
    Bin bin = {0, 0};
    if (job.channel < p->channels) {
        bin.place = tile.number * to_index(p->destination.batch) +
                    (tile.y + job.row) * to_index(p->destination.y) +
                    (tile.x + job.column) * to_index(p->destination.x);
        bin.outside = box->gives_nan ? NAN
                                     : 1 - taps->ranges[job.column].inside *
                                               taps->ranges[most_tile_side + job.row].inside;
    }
    return bin;
}

INLINE void store_sum(DESTINATION, TABLES, const PoolParameters* p, Bin bin, int channel,
                      float sum) {
    sum += bin.outside * (FILL ? channel_fill(tables, p->own, channel) : 0);
    destination[bin.place + channel * channel_step(p->destination)] =
        encode_result(finish_channel(tables, p->own, channel, sum));
}

KERNEL box_pool(SOURCE, DESTINATION, BOXES, TABLES, const PoolParameters p) {
    local TileTaps taps;
    local Box box;
    local float parts[TEAM > 1 ? ELEMENTS : 1][GROUP_SIZE] __attribute__((aligned(16)));
    AGREE_WITH_HOST(p, sizeof taps + sizeof parts);
    MOVE_SOURCE_BY(p.origins.source);
    MOVE_DESTINATION(p.origins.destination);
    const uint item = get_local_id(0);
    Item number = get_group_id(0);
    Tile tile;
    tile.x = take_digit(&number, p.x_tiles) * p.tile_width.value;
    tile.y = take_digit(&number, p.y_tiles) * p.tile_height.value;
    tile.number = (int)number;

    const int columns = p.tile_width.value, lines = columns + p.tile_height.value;
    if ((int)item < lines) {
        const Box own =
            read_box(boxes, p.origins.coordinates, &p.rules, tile.number, p.width, p.height);
        ROLLED for (int k = item; k < lines; k += GROUP_SIZE) {
            const bool is_row = k >= columns;
            list_taps(&taps, is_row ? most_tile_side + k - columns : k, is_row ? own.y : own.x,
                      is_row ? tile.y + k - columns : tile.x + k);
        }
        if (item == 0) {
            box = own;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    const int jobs = columns * p.tile_height.value * p.layers.value;
    ROLLED for (int first = 0; first < jobs; first += JOBS_AT_ONCE) {
        // An item may store another job than it sums, so that neighbours write neighbouring bins.
        const int slot = item % JOBS_AT_ONCE;
        const Job summed = find_job(&p, tile, first + item / TEAM);
        const Job stored = TEAM > 1 ? find_job(&p, tile, first + slot) : summed;
        const Bin bin = find_bin(&p, &taps, &box, tile, stored);
        ROLLED for (int done = 0; done < p.job_channels; done += ELEMENTS) {
            float sums[ELEMENTS];
            sum_block(source, tables, &p, &taps, &box, tile, summed, summed.channel + done, sums);
#if TEAM > 1
            barrier(CLK_LOCAL_MEM_FENCE);
            UNROLL for (int e = 0; e < ELEMENTS; ++e) {
                parts[e][item] = sums[e];
            }
            barrier(CLK_LOCAL_MEM_FENCE);
#endif
            const int block = block_start(&p, stored.channel + done);
            UNROLL for (int turn = 0; turn < ELEMENTS; turn += TEAM) {
                const int e = TEAM > 1 ? turn + item / JOBS_AT_ONCE : turn;
                if (block + e >= stored.channel + done && e < ELEMENTS) {
                    float sum = TEAM > 1 ? parts[e][slot * TEAM] : sums[turn];
                    UNROLL for (int member = 1; member < TEAM; ++member) {
                        sum += parts[e][slot * TEAM + member];
                    }
                    store_sum(destination, tables, &p, bin, block + e, sum);
                }
            }
        }
    }
}
