// Any separable resize between buffers, for CPUs. A work-item makes a band of rows of one tile of
// columns and channels. It loads each source row once, blends it along x into a ring of rows in
// private memory, and blends those along y into the destination. Planes along z, and rows where y
// shrinks, are blended as they are loaded.
//
//   source --load_rows.cl--> line --blend_columns.cl--> ring --store_rows.cl--> destination
//
// Options: those of lib/stages.cl and of the files that it includes, and
//   GROUP_ROWS  rows that are blended along x together
#include "resize/cpu/blend_columns.cl"
#include "resize/cpu/store_rows.cl"

// `number` counts tiles along x, then slices of channels, planes and the batch.
INLINE Tile locate_tile(const global uchar* source, global uchar* destination, TABLES,
                        const CpuResizeParameters* p, Item number) {
    const int x_tile = take_digit(&number, p->x.parts);
    const int slice = take_digit(&number, p->channel.parts);
    const int z = take_digit(&number, p->z.parts);
    const int batch = (int)number;

    Tile tile;
    tile.columns = ((const global ColumnTile*)(tables + p->tiles))[x_tile];
    tile.z = taps_of(tables, p->z.taps, z);
    tile.first_x = x_tile * p->x.part_length;
    tile.width = min(p->x.part_length, p->x.length - tile.first_x);
    tile.first_channel = slice * p->channel.part_length;
    tile.channels = min(p->channel.part_length, p->destination_channels - tile.first_channel);
    tile.loaded_channels = min(p->loaded_channels, p->source_channels - tile.first_channel);
    tile.inside = is_inside(&p->z, z) && is_inside(&p->batch, batch);
    tile.source = (const global SourceBits*)(source + to_bytes(p->header.origins.source));
#if SOURCE_YUV
    tile.frame = first_tap(tables, p->batch.taps, batch);
#else
    tile.source += (first_tap(tables, p->batch.taps, batch) * to_index(p->batch.source_step) +
                    first_tap(tables, p->channel.taps, slice) * to_index(p->channel.source_step) +
                    tile.z.first * to_index(p->z.source_step) +
                    (TURNED_STEP || p->listed_pixels >= 0 ? 0 : tile.columns.first) *
                        to_index(p->x.source_step) -
                    p->source.origin);
#endif
    tile.destination =
        (global DestinationBits*)(destination + to_bytes(p->header.origins.destination)) +
        (batch * to_index(p->batch.destination_step) +
         slice * to_index(p->channel.destination_step) + z * to_index(p->z.destination_step) +
         tile.first_x * to_index(p->x.destination_step) - p->destination.origin);
    return tile;
}

KERNEL cpu_resize(const global uchar* restrict source,
#if SOURCE_YUV
                  const global uchar* u, const global uchar* v,
#endif
                  global uchar* restrict destination, TABLES, const CpuResizeParameters p) {
    AGREE_WITH_HOST(p, 0);
    Item number = item_number();
    if (number >= (Item)to_index(p.header.items)) {
        return;
    }
    const int first_y = take_digit(&number, p.y.parts) * p.y.part_length;
    const int end_y = min(first_y + p.y.part_length, p.y.length);
    Tile tile = locate_tile(source, destination, tables, &p, number);
#if SOURCE_YUV
    tile.u = (const global SourceBits*)(u + to_bytes(p.header.origins.u));
    tile.v = (const global SourceBits*)(v + to_bytes(p.header.origins.v));
#endif

    if (p.destination.runs == run_per_channel && tile.channels > 1 && tile.width > 1) {
        TAKES_PATH(planes_share_rows);
    }

    Values line[GROUP_ROWS * LINE_PITCH];
    Values ring[ring_capacity / LANES];
    Finish finish;
    describe_finish(tables, &p, &tile, &finish);
    clear_line(&p, line);

    int next_row = INT_MAX, end_row = 0;
    ROLLED for (int y = first_y; y < end_y; ++y) {
        const Taps taps = taps_of(tables, p.y.taps, y);
        next_row = min(next_row, taps.first);
        end_row = max(end_row, taps.first + taps.count);
    }
#if SOURCE_YUV && TURNED_STEP
    next_row &= ~1;  // pairs share their chroma
#endif

    const int pitch = p.destination.pitch;
    const int ring_size = p.ring_rows * pitch;
    int head = 0;  // where next_row will go
    ROLLED for (int y = first_y; y < end_y; ++y) {
        const Taps taps = taps_of(tables, p.y.taps, y);
        ROLLED for (; next_row < taps.first + taps.count; next_row += GROUP_ROWS) {
            blend_columns(tables, &p, &tile, next_row, min(end_row - next_row, GROUP_ROWS), line,
                          ring + (uint)head / LANES);
            head = head + GROUP_ROWS * pitch == ring_size ? 0 : head + GROUP_ROWS * pitch;
        }
        const int first = head - (next_row - taps.first) * pitch;
        OutputRow row = {(Value*)ring, first < 0 ? first + ring_size : first,
                         pitch,        ring_size,
                         taps,         p.y.fixed_bits,
                         &finish,      tile.inside && is_inside(&p.y, y)};
        // OpenCV truncates each product, even where both taps fall on one row.
        if (OPENCV_LINEAR && taps.count < p.y.taps.taps) {
            row.taps.count = 2;
            row.pitch = 0;
        }
        store_row(&p, &tile, &row, y);
    }
#if STREAM
    end_streams();
#endif
}
