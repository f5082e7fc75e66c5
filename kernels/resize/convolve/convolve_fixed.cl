// Wide filters in Pillow's and torch's 8-bit arithmetic, which must blend along x first. A
// work-group walks down a tile, and loads ROWS source rows at a time into local memory. Each item
// blends one output column along x into that column's ring, and blends the ring along y as each
// window fills. The host's windows count in quads of taps, along both axes.
//
//   source          local_rows           rings: the last          destination
//   ......   -->    ROWS rows of    x    RING_ROWS rows of   y    a row whenever its
//   ######          the tile       -->   each column        -->   window is complete
//   ......
//
// Options: those of tile.cl, row_loader.cl, quads.cl, resize/planes.cl and lib/stages.cl, and
//   ROWS              a power of two, and at least four for each item of a column
//   ITEMS_PER_COLUMN  1 or 2; they take turns at its rows
//   RING_ROWS         a power of two that holds y's widest window and ROWS more
//   X_ENTRIES, SCRIPT_ENTRIES  the room for a tile's weights along x, and for its script
#include "resize/convolve/quads.cl"
#include "resize/convolve/row_loader.cl"

#define TILE_OUTPUTS (GROUP_SIZE / ITEMS_PER_COLUMN)
#define OWN_STACKS (STACKS / ITEMS_PER_COLUMN)

// A tile's script lists, for each output row, its first quad and the quad past its last, and then
// the weights of those quads. It ends with a row that never fills.
typedef struct {
    const local uint4* entries;
    int next, y;
} Script;

INLINE int own_turn(void) {
    return (uint)get_local_id(0) / TILE_OUTPUTS;
}

INLINE int own_column(void) {
    return (uint)get_local_id(0) % TILE_OUTPUTS;
}

// The columns' rings are interleaved, so that they never meet in one bank.
INLINE int ring_slot(int quad_number) {
    return (quad_number & (RING_ROWS / 4 - 1)) * TILE_OUTPUTS + own_column();
}

INLINE void copy_entries(TABLES, int position, int count, local uint4* entries) {
    UNROLL_BY_4 for (int i = get_local_id(0); i < count; i += GROUP_SIZE) {
        entries[i] = ((const global uint4*)(tables + position))[i];
    }
}

INLINE void blend_along_x(const Axes* axes, Window window, const local uint4* weights,
                          const local uint4* local_rows, int first_quad, local uint* rings) {
    QuadSum sums[4 * OWN_STACKS];
    UNROLL for (int r = 0; r < 4 * OWN_STACKS; ++r) {
        sums[r] = (QuadSum){1 << axes->x.fixed_bits >> 1};
    }
    ROLLED for (int k = 0; k < window.count; ++k) {
        const uint4 weight = weights[k];
        UNROLL for (int s = 0; s < OWN_STACKS; ++s) {
            const Stack stack = {
                local_rows[s * TILE_COLUMNS + window.first + k * channels_in_row(axes)]};
            UNROLL for (int r = 0; r < 4; ++r) {
                add_quad(sums + 4 * s + r, stack.of[r], weight);
            }
        }
    }
    UNROLL for (int s = 0; s < OWN_STACKS; ++s) {
        const int4 totals = (int4)(total_of(sums[4 * s]), total_of(sums[4 * s + 1]),
                                   total_of(sums[4 * s + 2]), total_of(sums[4 * s + 3]));
        rings[ring_slot(first_quad + s)] = saturate_to_bytes(totals >> axes->x.fixed_bits, false);
    }
}

// Stores the script's rows whose windows end by `end_quad`.
INLINE void store_rows(DESTINATION, TABLES, const Axes* axes, Tile tile, Window window,
                       int end_quad, const local uint* rings, Script* script) {
    const DestinationOffset column =
        tile.plane.destination + destination_column(axes, window.x, window.channel);
    ROLLED for (int2 quads; quads = as_int2(script->entries[script->next].lo), quads.y <= end_quad;
                ++script->y) {
        const local uint4* weights = script->entries + script->next + 1;
        script->next += 1 + quads.y - quads.x;
        if (script->y % ITEMS_PER_COLUMN != own_turn()) {
            TAKES_PATH(shared_column);
            continue;
        }
        QuadSum sum = {0};
        ROLLED for (int at = quads.x; at < quads.y; ++at) {
            add_quad(&sum, rings[ring_slot(at)], weights[at - quads.x]);
        }
        const bool inside =
            tile.plane.inside && is_inside(axes->x, window.x) && is_inside(axes->y, script->y);
        const Result result = finish_channel(
            tables, axes, window.channel, end_pass(1, axes->y.fixed_bits, total_of(sum)), inside);
        store_run(destination, column + script->y * destination_offset(axes->y.destination_step), 1,
                  &result);
    }
}

KERNEL convolve_fixed(SOURCE, DESTINATION, TABLES, const ConvolveParameters p) {
    local uint4 local_rows[STACKS * TILE_COLUMNS];
    local uint4 x_weights[X_ENTRIES];
    local uint4 entries[SCRIPT_ENTRIES];
    local uint rings[RING_ROWS / 4 * TILE_OUTPUTS];
    AGREE_WITH_HOST(p, sizeof local_rows + sizeof x_weights + sizeof entries + sizeof rings);
    MOVE_TO_ORIGINS(p.axes.header);
    const Axes* axes = &p.axes;
    Tile tile;
    RowLoader loader;
    Window window;
    Script script = {entries, 0, 0};
    RowTile rows = {0, -1, 0, 0};
    if (group_has_work(&axes->header)) {
        tile = locate_tile(tables, &p);
        rows = ((const global RowTile*)(tables + p.row_tiles))[tile.row_tile];
        window = locate_window(tables, &p, tile, own_column());
        open_loader(tables, &p, tile, &loader);
        fetch_rows(source, &p, 4 * rows.first, &loader);
        script.y = tile.row_tile * p.tile_height;
        copy_entries(tables, axes->x.weights + 4 * tile.x * axes->x.taps, tile.width * axes->x.taps,
                     x_weights);
        copy_entries(tables, rows.weights, rows.entries, entries);
    }
    ROLLED for (int at = rows.first; at <= rows.last; at += STACKS) {
        deposit_rows(source, axes, tile, 4 * at, &loader, local_rows);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (at + STACKS <= rows.last) {
            fetch_rows(source, &p, 4 * (at + STACKS), &loader);
        }
        if (window.count > 0) {
            const int stack = own_turn() * OWN_STACKS;
            blend_along_x(axes, window, x_weights + (window.x - tile.x) * axes->x.taps,
                          local_rows + stack * TILE_COLUMNS, at + stack, rings);
        }
        // A column that several items share needs all their rows first.
#if ITEMS_PER_COLUMN > 1
        barrier(CLK_LOCAL_MEM_FENCE);
#endif
        if (window.count > 0) {
            store_rows(destination, tables, axes, tile, window, at + STACKS, rings, &script);
        }
#if ITEMS_PER_COLUMN == 1
        barrier(CLK_LOCAL_MEM_FENCE);
#endif
    }
}
