// Wide filters in float: antialias, area and Lanczos. A work-group makes a tile of four output
// rows. It first blends along y, reading each source element once and in order, into local memory,
// and then blends that along x.
// Options: those of common/tile.cl, common/roles.cl and common/pipeline.cl, and
//   ROWS  source rows that are loaded at once
#include "common/tile.cl"

INLINE void blend_along_y(SOURCE, TABLES, const ConvolveParameters* p, Tile tile,
                          local float4* blended) {
    const Roles* roles = &p->roles;
    SourceChannel columns[ELEMENTS];
    float4 sums[ELEMENTS];
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
        columns[e] = locate_source_pixel(tables, roles, tile, e, 1, 0);
        sums[e] = 0;
    }

    // Odd tiles walk upwards, so that two tiles read the rows that they share at the same time and
    // the second finds them cached. The host pads the weights with zeros to a multiple of ROWS.
    const RowTile rows = ((const global RowTile*)(tables + p->row_tiles))[tile.row_tile];
    const global float4* weights = (const global float4*)(tables + rows.weights);
    const bool upwards = tile.row_tile % 2 == 1;
    const int last = rows.last - rows.first;
    ROLLED for (int done = 0; done <= last; done += ROWS, weights += ROWS) {
        float values[ROWS][ELEMENTS];
        UNROLL for (int r = 0; r < ROWS; ++r) {
            const int step = min(done + r, last);
            const SourceOffset line = (upwards ? rows.last - step : rows.first + step) *
                                      source_offset(roles->y.source_step);
            UNROLL for (int e = 0; e < ELEMENTS; ++e) {
                values[r][e] = load_element(source, line + columns[e].offset, columns[e].lane);
            }
        }
        UNROLL for (int r = 0; r < ROWS; ++r) {
            const float4 weight = weights[r];
            UNROLL for (int e = 0; e < ELEMENTS; ++e) {
                // A row outside an output's window must not reach it, even as 0 times infinity.
                sums[e] = weight != 0.0f ? values[r][e] * weight + sums[e] : sums[e];
            }
        }
    }
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
        blended[get_local_id(0) + e * GROUP_SIZE] = sums[e];
    }
}

// x's weights are stored tap by tap, so that neighbouring items read neighbouring weights.
INLINE float4 blend_along_x(TABLES, const Roles* roles, Window window,
                            const local float4* blended) {
    float4 sum = 0;
    UNROLL_BY_4 for (int k = 0; k < window.count; ++k) {
        sum = blended[window.first + k * channels_in_row(roles)] *
                  weight_at(tables, roles->x.weights + window.x + k * roles->x.length.value) +
              sum;
    }
    return sum;
}

INLINE void store_rows(DESTINATION, TABLES, const Roles* roles, Tile tile, Window window,
                       const float4* sums) {
    const DestinationOffset column =
        tile.plane.destination + destination_column(roles, window.x, window.channel);
    UNROLL for (int r = 0; r < 4; ++r) {
        const int y = tile.row_tile * 4 + r;
        const bool inside =
            tile.plane.inside && is_inside(roles->x, window.x) && is_inside(roles->y, y);
        Result results[CELL];
        UNROLL for (int lane = 0; lane < CELL; ++lane) {
            const float rows[4] = {sums[lane].x, sums[lane].y, sums[lane].z, sums[lane].w};
            results[lane] = finish_channel(tables, roles, window.channel + lane, rows[r], inside);
        }
        if (y < (int)roles->y.length.value) {
            store_run(destination, column + y * destination_offset(roles->y.destination_step), CELL,
                      results);
        }
    }
}

INLINE void finish_tile(DESTINATION, TABLES, const Roles* roles, Tile tile,
                        const local float4* blended) {
    ROLLED for (int column = get_local_id(0) * CELL; column < tile.width * channels_in_row(roles);
                column += GROUP_SIZE * CELL) {
        const Window window = locate_window(tables, roles, tile, column);
        if (window.count > 0) {
            float4 sums[CELL];
            UNROLL for (int lane = 0; lane < CELL; ++lane) {
                sums[lane] = blend_along_x(tables, roles, window, blended + lane);
            }
            store_rows(destination, tables, roles, tile, window, sums);
        }
    }
}

KERNEL convolve(SOURCE, DESTINATION, TABLES, const ConvolveParameters p) {
    local float4 blended[TILE_COLUMNS];
    MOVE_TO_ORIGINS(p.roles.header);
    Tile tile;
    if (group_has_work(&p.roles.header)) {
        tile = locate_tile(tables, &p);
        blend_along_y(source, tables, &p, tile, blended);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (group_has_work(&p.roles.header)) {
        finish_tile(destination, tables, &p.roles, tile, blended);
    }
}
