// Wide filters in Pillow's and torch's 8-bit arithmetic, which must blend along x first. A
// work-group walks down a tile, ROWS source rows at a time. It stages them in local memory with a
// column's rows side by side, so that one load feeds ROWS products. Each item blends one output
// column along x into a ring of its own, and blends the ring along y as each window fills.
// Options: those of common/tile.cl, common/roles.cl and common/pipeline.cl, and
//   ROWS       4, 8 or 16
//   RING_ROWS  a power of two that holds y's widest window and ROWS more
#include "common/tile.cl"

#define WORDS (ROWS / 4)

typedef struct __attribute__((aligned(ROWS))) {
    uint words[WORDS];  // four rows in each, the first in the low byte
} Stack;

// Items' rings are interleaved, so that they never meet in one bank.
INLINE int ring_slot(int row) {
    return (row >> 2 & (RING_ROWS / 4 - 1)) * GROUP_SIZE + (int)get_local_id(0);
}

INLINE void stage_rows(SOURCE, const Roles* roles, const SourceChannel* columns, int first_row,
                       local Stack* staged) {
    Stack stacks[ELEMENTS];
    UNROLL for (int r = 0; r < ROWS; ++r) {
        const SourceOffset line =
            min(first_row + r, roles->y.highest) * source_offset(roles->y.source_step);
        UNROLL for (int e = 0; e < ELEMENTS; ++e) {
            const uint value = load_element(source, line + columns[e].offset, columns[e].lane);
            stacks[e].words[r / 4] =
                r % 4 == 0 ? value : stacks[e].words[r / 4] + (value << r % 4 * 8);
        }
    }
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
        staged[get_local_id(0) + e * GROUP_SIZE] = stacks[e];
    }
}

// A row's byte is not masked: its sum also takes 256 times the next row's, which is then removed.
INLINE void blend_along_x(TABLES, const Roles* roles, Window window, const local Stack* staged,
                          int first_row, local uint* rings) {
    uint sums[WORDS][4];
    UNROLL for (int r = 0; r < ROWS; ++r) {
        sums[r / 4][r % 4] = 0;
    }
    UNROLL_BY_4 for (int k = 0; k < window.count; ++k) {
        const Stack stack = staged[window.first + k * channels_in_row(roles)];
        const uint weight = window_weight(tables, roles, window, k);
        UNROLL for (int r = 0; r < ROWS; ++r) {
            sums[r / 4][r % 4] += (stack.words[r / 4] >> r % 4 * 8) * weight;
        }
    }
    UNROLL for (int w = 0; w < WORDS; ++w) {
        uint word = 0;
        UNROLL for (int r = 0; r < 4; ++r) {
            const uint sum = r < 3 ? sums[w][r] - (sums[w][r + 1] << 8) : sums[w][r];
            word += (uint)end_pass(0, roles->x, as_int(sum)) << r * 8;
        }
        rings[ring_slot(first_row + 4 * w)] = word;
    }
}

// The host starts every window of y at a multiple of four rows, and pads it to one.
INLINE int blend_along_y(TABLES, const Roles* roles, int y, int first, int count,
                         const local uint* rings) {
    const global int4* weights =
        (const global int4*)(tables + roles->y.weights + y * roles->y.taps);
    int sum = 0;
    ROLLED for (int row = first; row < first + count; row += 4, ++weights) {
        const uint word = rings[ring_slot(row)];
        const int4 weight = *weights;
        sum += (int)(word & 255) * weight.x + (int)(word >> 8 & 255) * weight.y +
               (int)(word >> 16 & 255) * weight.z + (int)(word >> 24) * weight.w;
    }
    return end_pass(1, roles->y, sum);
}

// Stores the rows from `y` on whose windows end by `end_row`, and returns the first that is left.
INLINE int store_rows(DESTINATION, TABLES, const Roles* roles, Tile tile, Window window, int y,
                      int end_y, int end_row, const local uint* rings) {
    const DestinationOffset column =
        tile.plane.destination + destination_column(roles, window.x, window.channel);
    ROLLED for (; y < end_y; ++y) {
        const int first = tables[roles->y.first + y];
        const int count = tables[roles->y.count + y];
        if (first + count > end_row) {
            break;
        }
        const bool inside =
            tile.plane.inside && is_inside(roles->x, window.x) && is_inside(roles->y, y);
        const Result result =
            finish_channel(tables, roles, window.channel,
                           blend_along_y(tables, roles, y, first, count, rings), inside);
        store_run(destination, column + y * destination_offset(roles->y.destination_step), 1,
                  &result);
    }
    return y;
}

KERNEL convolve_fixed(SOURCE, DESTINATION, TABLES, const ConvolveParameters p) {
    local Stack staged[TILE_COLUMNS];
    local uint rings[RING_ROWS / 4 * GROUP_SIZE];
    MOVE_TO_ORIGINS(p.roles.header);
    const Roles* roles = &p.roles;
    Tile tile;
    SourceChannel columns[ELEMENTS];
    Window window;
    RowTile rows = {0, -1};
    int y, end_y;
    if (group_has_work(roles)) {
        tile = locate_tile(tables, &p);
        locate_source_columns(tables, roles, tile, columns);
        window = locate_window(tables, roles, tile, get_local_id(0));
        rows = ((const global RowTile*)(tables + p.row_tiles))[tile.row_tile];
        y = tile.row_tile * p.tile_height;
        end_y = min(y + p.tile_height, (int)roles->y.length.value);
    }
    ROLLED for (int row = rows.first; row <= rows.last; row += ROWS) {
        stage_rows(source, roles, columns, row, staged);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (window.count > 0) {
            blend_along_x(tables, roles, window, staged, row, rings);
            y = store_rows(destination, tables, roles, tile, window, y, end_y, row + ROWS, rings);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
