// Wide filters in Pillow's and torch's 8-bit arithmetic, which must blend along x first. A
// work-group walks down a tile, and stages ROWS source rows at a time in local memory. Each item
// blends one output column along x into that column's ring, and blends the ring along y as each
// window fills. The host's windows count in quads of taps, along both axes.
// Options: those of tile.cl, staging.cl, quads.cl, roles.cl and pipeline.cl in common/, and
//   ROWS       a power of two, and at least four for each phase
//   PHASES     the items that share a column, each taking some of its rows
//   RING_ROWS  a power of two that holds y's widest window and ROWS more
//   X_ENTRIES, SCRIPT_ENTRIES  the room for a tile's weights along x, and for its script
#include "common/quads.cl"
#include "common/staging.cl"

#define TILE_OUTPUTS (GROUP_SIZE / PHASES)
#define OWN_STACKS (STACKS / PHASES)

// A tile's script lists, for each output row, its first quad and the quad past its last, and then
// the weights of those quads. It ends with a row that never fills.
typedef struct {
    const local uint4* entries;
    int next, y;
} Script;

INLINE int own_phase(void) {
    return (uint)get_local_id(0) / TILE_OUTPUTS;
}

INLINE int own_column(void) {
    return (uint)get_local_id(0) % TILE_OUTPUTS;
}

// The columns' rings are interleaved, so that they never meet in one bank.
INLINE int ring_slot(int quad) {
    return (quad & (RING_ROWS / 4 - 1)) * TILE_OUTPUTS + own_column();
}

INLINE void copy_entries(TABLES, int position, int count, local uint4* entries) {
    UNROLL_BY_4 for (int i = get_local_id(0); i < count; i += GROUP_SIZE) {
        entries[i] = ((const global uint4*)(tables + position))[i];
    }
}

INLINE void blend_along_x(const Roles* roles, Window window, const local uint4* weights,
                          const local uint4* staged, int first_quad, local uint* rings) {
    QuadSum sums[4 * OWN_STACKS];
    UNROLL for (int r = 0; r < 4 * OWN_STACKS; ++r) {
        sums[r] = (QuadSum){1 << roles->x.fixed_bits >> 1};
    }
    ROLLED for (int k = 0; k < window.count; ++k) {
        const uint4 weight = weights[k];
        UNROLL for (int s = 0; s < OWN_STACKS; ++s) {
            const Stack stack = {
                staged[s * TILE_COLUMNS + window.first + k * channels_in_row(roles)]};
            UNROLL for (int r = 0; r < 4; ++r) {
                add_quad(sums + 4 * s + r, stack.of[r], weight);
            }
        }
    }
    UNROLL for (int s = 0; s < OWN_STACKS; ++s) {
        const int4 totals = (int4)(total_of(sums[4 * s]), total_of(sums[4 * s + 1]),
                                   total_of(sums[4 * s + 2]), total_of(sums[4 * s + 3]));
        rings[ring_slot(first_quad + s)] = saturate_to_bytes(totals >> roles->x.fixed_bits);
    }
}

// Stores the script's rows whose windows end by `end_quad`.
INLINE void store_rows(DESTINATION, TABLES, const Roles* roles, Tile tile, Window window,
                       int end_quad, const local uint* rings, Script* script) {
    const DestinationOffset column =
        tile.plane.destination + destination_column(roles, window.x, window.channel);
    ROLLED for (int2 quads; quads = as_int2(script->entries[script->next].lo), quads.y <= end_quad;
                ++script->y) {
        const local uint4* weights = script->entries + script->next + 1;
        script->next += 1 + quads.y - quads.x;
        if (script->y % PHASES != own_phase()) {
            continue;
        }
        QuadSum sum = {0};
        ROLLED for (int quad = quads.x; quad < quads.y; ++quad) {
            add_quad(&sum, rings[ring_slot(quad)], weights[quad - quads.x]);
        }
        const bool inside =
            tile.plane.inside && is_inside(roles->x, window.x) && is_inside(roles->y, script->y);
        const Result result = finish_channel(tables, roles, window.channel,
                                             end_pass(1, roles->y, total_of(sum)), inside);
        store_run(destination, column + script->y * destination_offset(roles->y.destination_step),
                  1, &result);
    }
}

KERNEL convolve_fixed(SOURCE, DESTINATION, TABLES, const ConvolveParameters p) {
    local uint4 staged[STACKS * TILE_COLUMNS];
    local uint4 x_weights[X_ENTRIES];
    local uint4 entries[SCRIPT_ENTRIES];
    local uint rings[RING_ROWS / 4 * TILE_OUTPUTS];
    MOVE_TO_ORIGINS(p.roles.header);
    const Roles* roles = &p.roles;
    Tile tile;
    Staging staging;
    Window window;
    Script script = {entries};
    RowTile rows = {0, -1};
    if (group_has_work(&roles->header)) {
        tile = locate_tile(tables, &p);
        rows = ((const global RowTile*)(tables + p.row_tiles))[tile.row_tile];
        window = locate_window(tables, roles, tile, own_column());
        open_staging(tables, roles, tile, &staging);
        fetch_rows(source, &p, 4 * rows.first, &staging);
        script.y = tile.row_tile * p.tile_height;
        copy_entries(tables, roles->x.weights + 4 * tile.x * roles->x.taps,
                     tile.width * roles->x.taps, x_weights);
        copy_entries(tables, rows.weights, rows.entries, entries);
    }
    ROLLED for (int quad = rows.first; quad <= rows.last; quad += STACKS) {
        stage_rows(source, roles, tile, 4 * quad, &staging, staged);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (quad + STACKS <= rows.last) {
            fetch_rows(source, &p, 4 * (quad + STACKS), &staging);
        }
        if (window.count > 0) {
            const int stack = own_phase() * OWN_STACKS;
            blend_along_x(roles, window, x_weights + (window.x - tile.x) * roles->x.taps,
                          staged + stack * TILE_COLUMNS, quad + stack, rings);
        }
        // A column that several items share needs all their rows first.
#if PHASES > 1
        barrier(CLK_LOCAL_MEM_FENCE);
#endif
        if (window.count > 0) {
            store_rows(destination, tables, roles, tile, window, quad + STACKS, rings, &script);
        }
#if PHASES == 1
        barrier(CLK_LOCAL_MEM_FENCE);
#endif
    }
}
