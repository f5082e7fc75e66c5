// Wide filters in float (antialias, area and Lanczos), and in integer arithmetic that takes y
// first. A work-group makes a tile of four output rows. It first blends along y, reading each
// source element once and in order, into local memory, and then blends that along x.
//
//   source, an item to a column      local memory         tile, an item to a column
//   | | | | | | | | | | | |    y    ============    x    ====
//   | | | | | | | | | | | |   -->   4 values each  -->   4 rows
//   v v v v v v v v v v v v
//
// Options: those of tile.cl, resize/planes.cl and lib/stages.cl, and
//   ROWS     source rows that are loaded at once
//   ONE_ROW  the destination has no more, which spares three quarters of the sums
#include "resize/convolve/tile.cl"

// The tile's rows, at one place along x.
#if FIXED_POINT
typedef int4 Column;
#else
typedef float4 Column;
#endif

// What lies outside an output's window must not reach it, even as 0 times infinity.
INLINE Column add_padded_tap(Column sum, Column values, Column weights) {
    const Column more = add_tap(0, sum, values, weights);
    return FIXED_POINT ? more : as_int4(weights) != 0 ? more : sum;
}

INLINE void load_row(SOURCE, SourceOffset row, const SourceChannel* columns, Value* values) {
    START_SOURCE_AT(row);
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
        values[e] = load_element(source, row + columns[e].offset, columns[e].lane);
    }
}

INLINE void blend_along_y(SOURCE, TABLES, const ConvolveParameters* p, Tile tile,
                          local Column* blended) {
    const Axes* axes = &p->axes;
    SourceChannel columns[ELEMENTS];
    Column sums[ELEMENTS];
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
        columns[e] = locate_source_pixel(tables, p, tile, e, 1, 0);
        sums[e] = 0;
    }

    // Odd tiles walk upwards, so that two tiles read the rows that they share at the same time and
    // the second finds them cached. The host pads the weights with zeros to a multiple of ROWS.
    const RowTile rows = ((const global RowTile*)(tables + p->row_tiles))[tile.row_tile];
    const global Column* weights = (const global Column*)(tables + rows.weights);
    const bool upwards = tile.row_tile % 2 == 1;
    const int last = rows.last - rows.first;
    ROLLED for (int done = 0; done <= last; done += ROWS, weights += ROWS) {
        Value values[ROWS][ELEMENTS];
        UNROLL for (int r = 0; r < ROWS; ++r) {
            const int step = min(done + r, last);
            const int row = upwards ? rows.last - step : rows.first + step;
            load_row(source, row * source_offset(axes->y.source_step), columns, values[r]);
        }
        UNROLL for (int r = 0; r < ROWS; ++r) {
            const Column weight = ONE_ROW ? (Column)(weights[r].x, 0, 0, 0) : weights[r];
            UNROLL for (int e = 0; e < ELEMENTS; ++e) {
                sums[e] = add_padded_tap(sums[e], values[r][e], weight);
            }
        }
    }
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
        blended[get_local_id(0) + e * GROUP_SIZE] = end_pass(0, axes->y.fixed_bits, sums[e]);
    }
}

// x's weights are stored tap by tap, so that neighbouring items read neighbouring weights.
INLINE Column blend_along_x(TABLES, const Axes* axes, Window window, const local Column* blended) {
    Column sum = 0;
    UNROLL_BY_4 for (int k = 0; k < window.count; ++k) {
        sum = add_padded_tap(
            sum, blended[window.first + k * pixel_pitch(axes)],
            weight_at(tables, axes->x.weights + window.x + k * axes->x.length.value));
    }
    return end_pass(1, axes->x.fixed_bits, sum);
}

INLINE void store_rows(DESTINATION, TABLES, const Axes* axes, Tile tile, Window window,
                       const Column* sums) {
    const DestinationOffset column =
        tile.plane.destination + destination_column(axes, window.x, window.channel);
    UNROLL for (int r = 0; r < tile_rows; ++r) {
        const int y = tile.row_tile * tile_rows + r;
        const bool inside =
            tile.plane.inside && is_inside(axes->x, window.x) && is_inside(axes->y, y);
        Result results[CELL_LANES];
        UNROLL for (int lane = 0; lane < CELL_LANES; ++lane) {
            const Value rows[tile_rows] = {sums[lane].x, sums[lane].y, sums[lane].z, sums[lane].w};
            results[lane] = finish_channel(tables, axes, window.channel + lane, rows[r], inside);
        }
        if (y < (int)axes->y.length.value) {
            store_run(destination, column + y * destination_offset(axes->y.destination_step),
                      CELL_LANES, results);
        }
    }
}

INLINE void finish_tile(DESTINATION, TABLES, const ConvolveParameters* p, Tile tile,
                        const local Column* blended) {
    const Axes* axes = &p->axes;
    ROLLED for (int column = get_local_id(0) * CELL_LANES;
                column < (int)p->tile_width.value * channels_in_row(axes);
                column += GROUP_SIZE * CELL_LANES) {
        const Window window = locate_window(tables, p, tile, column);
        if (window.count > 0) {
            Column sums[CELL_LANES];
            UNROLL for (int lane = 0; lane < CELL_LANES; ++lane) {
                sums[lane] = blend_along_x(tables, axes, window, blended + lane);
            }
            store_rows(destination, tables, axes, tile, window, sums);
        }
    }
}

KERNEL convolve(SOURCE, DESTINATION, TABLES, const ConvolveParameters p) {
    local Column blended[TILE_COLUMNS];
    AGREE_WITH_HOST(p, sizeof blended);
    MOVE_TO_ORIGINS(p.axes.header);
    Tile tile;
    if (group_has_work(&p.axes.header)) {
        tile = locate_tile(tables, &p);
        blend_along_y(source, tables, &p, tile, blended);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (group_has_work(&p.axes.header)) {
        finish_tile(destination, tables, &p, tile, blended);
    }
}
