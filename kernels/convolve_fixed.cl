// Wide filters in Pillow's and torch's 8-bit arithmetic, which must blend along x first. A
// work-item owns one column and walks down a tile of output rows. It keeps the latest rows, blended
// along x, in a ring of its own in local memory, so no barrier is needed.
// Options: those of common/roles.cl and common/pipeline.cl, and
//   ROWS       source rows that share each load of a weight
//   RING_ROWS  a power of two, at least ROWS - 1 more than y's taps
#include "common/roles.cl"

// Lanes are interleaved by words, so that items never meet in one bank.
INLINE local uchar* ring_slot(local uchar* ring, int row) {
    row &= RING_ROWS - 1;
    return ring + (row >> 2) * (4 * GROUP_SIZE) + (row & 3);
}

INLINE void blend_along_x(SOURCE, TABLES, const Roles* roles, SourcePlace column, int lane, int x,
                          int first_row, local uchar* ring) {
    SourceOffset rows[ROWS];
    int sums[ROWS];
    UNROLL for (int r = 0; r < ROWS; ++r) {
        rows[r] = min(first_row + r, roles->y.highest) * source_offset(roles->y.source_step);
        sums[r] = 0;
    }
    const int count = tables[roles->x.count + x];
    const global int* weights = tables + roles->x.weights + x;
    _Pragma("unroll 2") for (int k = 0; k < count; ++k) {
        UNROLL for (int r = 0; r < ROWS; ++r) {
            sums[r] += load_element(source, column + rows[r], lane) * *weights;
        }
        column += source_offset(roles->x.source_step);
        weights += roles->x.length.value;
    }
    UNROLL for (int r = 0; r < ROWS; ++r) {
        *ring_slot(ring, first_row + r) = end_pass(0, roles->x, sums[r]);
    }
}

KERNEL convolve_fixed(SOURCE, DESTINATION, TABLES, const ConvolveParameters p) {
    local uchar rings[RING_ROWS * GROUP_SIZE];
    const Roles* roles = &p.roles;
    Item number = item_number();
    if (number >= (Item)to_index(roles->header.items)) {
        return;
    }
    const int in_slice = take_digit(&number, roles->inner);
    const int x = take_digit(&number, roles->x.length);
    const int first_y = take_digit(&number, p.y_tiles) * p.tile_height;
    const int end_y = min(first_y + p.tile_height, (int)roles->y.length.value);
    const Plane plane = locate_plane(source, destination, tables, roles, number);
    const int channel = plane.first_channel + in_slice;
    if (channel >= roles->stored_channels) {
        return;
    }

    const SourceChannel from =
        source_channel(tables, roles, min(channel, (int)roles->channel.length.value - 1));
    const SourcePlace column = picked_plane(tables, roles, plane) + from.offset +
                               tables[roles->x.first + x] * source_offset(roles->x.source_step);
    const DestinationPlace to = plane.destination + destination_column(roles, x, channel);
    local uchar* ring = rings + 4 * get_local_id(0);

    int next_row = 0;
    for (int y = first_y; y < end_y; ++y) {
        const int first = tables[roles->y.first + y];
        const int count = tables[roles->y.count + y];
        for (next_row = max(next_row, first); next_row < first + count; next_row += ROWS) {
            blend_along_x(source, tables, roles, column, from.lane, x, next_row, ring);
        }
        const global int* weights = tables + roles->y.weights + y * roles->y.taps;
        int sum = 0;
        for (int k = 0; k < count; ++k) {
            sum += *ring_slot(ring, first + k) * weights[k];
        }
        const bool inside = plane.inside && is_inside(roles->x, x) && is_inside(roles->y, y);
        const Result result =
            finish_channel(tables, roles, channel, end_pass(1, roles->y, sum), inside);
        store_run(destination, to + y * destination_offset(roles->y.destination_step), 1, &result);
    }
}
