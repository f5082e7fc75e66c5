// Wide filters in float: antialias, area and Lanczos. A work-group makes a tile of four output
// rows. It first blends along y, reading each source element once and in order, into local memory,
// and then blends that along x.
// Options: those of common/roles.cl and common/pipeline.cl, and
//   ELEMENTS     source columns for each work-item
//   INTERLEAVED  a row holds several channels
#include "common/roles.cl"

#define TILE_COLUMNS (GROUP_SIZE * ELEMENTS)

INLINE int take_channel(const Roles* roles, Item* column) {
#ifdef INTERLEAVED
    return take_digit(column, roles->inner);
#else
    return 0;
#endif
}

INLINE void blend_along_y(SOURCE, TABLES, const Roles* roles, Plane plane, RowTile tile,
                          int first_x, int end_x, local float4* blended) {
    SourceChannel columns[ELEMENTS];
    float4 sums[ELEMENTS];
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
        Item x = (uint)get_local_id(0) + e * GROUP_SIZE;
        const int channel = plane.first_channel + take_channel(roles, &x);
        columns[e] =
            source_channel(tables, roles, min(channel, (int)roles->channel.length.value - 1));
        columns[e].offset += min(first_x + (int)x, end_x - 1) * source_offset(roles->x.source_step);
        sums[e] = 0;
    }

    const SourceOffset row_step = source_offset(roles->y.source_step);
    SourcePlace row = picked_plane(tables, roles, plane) + tile.first_row * row_step;
    const global float4* weights = (const global float4*)(tables + tile.weights);
    _Pragma("unroll 4") for (int r = 0; r < tile.rows; ++r, row += row_step) {
        const float4 weight = weights[r];
        UNROLL for (int e = 0; e < ELEMENTS; ++e) {
            // A row outside an output's window must not reach it, even as 0 times infinity.
            const float value = load_element(source, row + columns[e].offset, columns[e].lane);
            sums[e] = weight != 0.0f ? value * weight + sums[e] : sums[e];
        }
    }
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
        blended[get_local_id(0) + e * GROUP_SIZE] = sums[e];
    }
}

// x's weights are stored tap by tap, so that neighbouring items read neighbouring weights.
INLINE float4 blend_along_x(TABLES, const Roles* roles, int x, const local float4* taps) {
    float4 sum = 0;
    const int count = tables[roles->x.count + x];
    const global float* weights = (const global float*)(tables + roles->x.weights) + x;
    for (int k = 0; k < count; ++k, taps += roles->inner.value, weights += roles->x.length.value) {
        sum = *taps * *weights + sum;
    }
    return sum;
}

INLINE void store_rows(DESTINATION, TABLES, const Roles* roles, Plane plane, int x, int first_y,
                       int channel, const float4* sums) {
    const DestinationPlace column = plane.destination + destination_column(roles, x, channel);
    UNROLL for (int r = 0; r < 4; ++r) {
        const int y = first_y + r;
        const bool inside = plane.inside && is_inside(roles->x, x) && is_inside(roles->y, y);
        Result results[CELL];
        UNROLL for (int lane = 0; lane < CELL; ++lane) {
            const float rows[4] = {sums[lane].x, sums[lane].y, sums[lane].z, sums[lane].w};
            results[lane] = finish_channel(tables, roles, channel + lane, rows[r], inside);
        }
        if (y < (int)roles->y.length.value) {
            store_run(destination, column + y * destination_offset(roles->y.destination_step), CELL,
                      results);
        }
    }
}

typedef struct {
    Plane plane;
    int x, width, row_tile, first_x;
} Tile;

INLINE Tile locate_tile(SOURCE, DESTINATION, TABLES, const ConvolveParameters* p) {
    const Roles* roles = &p->roles;
    Item number = group_number();
    Tile tile;
    tile.x = take_digit(&number, p->x_tiles) * p->tile_width;
    tile.row_tile = take_digit(&number, p->y_tiles);
    tile.plane = locate_plane(source, destination, tables, roles, number);
    tile.width = min(p->tile_width, (int)roles->x.length.value - tile.x);
    tile.first_x = tables[roles->x.first + tile.x];
    return tile;
}

INLINE void finish_tile(DESTINATION, TABLES, const Roles* roles, Tile tile,
                        const local float4* blended) {
    const int inner = roles->inner.value;
    for (int column = get_local_id(0) * CELL; column < tile.width * inner;
         column += GROUP_SIZE * CELL) {
        Item in_tile = column;
        const int in_slice = take_channel(roles, &in_tile);
        const int x = tile.x + (int)in_tile;
        const int channel = tile.plane.first_channel + in_slice;
        if (channel < roles->stored_channels) {
            const int first = (tables[roles->x.first + x] - tile.first_x) * inner + in_slice;
            float4 sums[CELL];
            UNROLL for (int lane = 0; lane < CELL; ++lane) {
                sums[lane] = blend_along_x(tables, roles, x, blended + first + lane);
            }
            store_rows(destination, tables, roles, tile.plane, x, tile.row_tile * 4, channel, sums);
        }
    }
}

KERNEL convolve(SOURCE, DESTINATION, TABLES, const ConvolveParameters p) {
    local float4 blended[TILE_COLUMNS];
    const Roles* roles = &p.roles;
    // No early return: PoCL 3 miscompiles the branches that follow a conditional barrier.
    const bool has_work = group_number() * GROUP_SIZE < (Item)to_index(roles->header.items);
    Tile tile;
    if (has_work) {
        tile = locate_tile(source, destination, tables, &p);
        const int last_first = tables[roles->x.first + tile.x + tile.width - 1];
        blend_along_y(source, tables, roles, tile.plane,
                      ((const global RowTile*)(tables + p.row_tiles))[tile.row_tile], tile.first_x,
                      min(last_first + roles->x.taps, roles->x.highest + 1), blended);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (has_work) {
        finish_tile(destination, tables, roles, tile, blended);
    }
}
