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
//   RUN      adjacent columns that are loaded at once, where the real address allows it
//   SPARE_SLOTS  every ninth place in local memory is skipped, or columns an even number apart
//            would meet in its banks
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

INLINE uint slot_of(uint column) {
    return SPARE_SLOTS ? column + column / 8 : column;
}

INLINE uint own_column(int e, int run) {
    return ((uint)get_local_id(0) + e / run * GROUP_SIZE) * run + e % run;
}

INLINE void load_row(SOURCE, int row, SourceOffset step, const SourceChannel* columns, int run,
                     Value* values) {
    SourceOffset start = 0;
    START_SOURCE_AT(start, row, step);
    uint4 bits = 0;
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
        if (run == 1) {
            values[e] = load_element(source, start + columns[e].offset, columns[e].lane);
            continue;
        }
        if (e % run == 0) {
            TAKES_PATH(loaded_runs);
            bits = fetch_run(source, start + columns[e].offset, run);
        }
        values[e] = run_value(bits, e % run);
    }
}

// Odd tiles walk upwards, so that two tiles read the rows that they share at the same time and the
// second finds them cached. The host pads the weights with zeros to a multiple of ROWS.
typedef struct {
    SourceOffset start, step;
    int last;
    const global Column* weights;
} Walk;

INLINE Walk walk_of(TABLES, const ConvolveParameters* p, Tile tile) {
    const RowTile rows = ((const global RowTile*)(tables + p->row_tiles))[tile.row_tile];
    const SourceOffset step = source_offset(p->axes.y.source_step);
    const bool upwards = tile.row_tile % 2 == 1;
    const Walk walk = {(upwards ? rows.last : rows.first) * step, upwards ? -step : step,
                       rows.last - rows.first, (const global Column*)(tables + rows.weights)};
    return walk;
}

// Testing every weight for padding costs an eighth of the walk. So a column that has met a NaN or
// an infinity is made again instead.
INLINE Column mend_column(SOURCE, Walk walk, SourceChannel column) {
    TAKES_PATH(mended_holes);
    Column sum = 0;
    ROLLED for (int row = 0; row <= walk.last; ++row) {
        const SourceOffset place = walk.start + row * walk.step + column.offset;
        sum = add_padded_tap(sum, load_element(source, place, column.lane), walk.weights[row]);
    }
    return sum;
}

INLINE void blend_along_y(SOURCE, TABLES, const ConvolveParameters* p, Tile tile, int run,
                          local Column* blended) {
    const Walk walk = walk_of(tables, p, tile);
    SourceChannel columns[ELEMENTS];
    Column sums[ELEMENTS];
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
        columns[e] = locate_source_pixel(tables, p, tile, own_column(e, run), 1, 0);
#if RUN > 1
        // A run past the tile's end repeats any that is in the source.
        columns[e].offset &= -run;
#endif
        columns[e].offset += walk.start;
        sums[e] = 0;
    }
    ROLLED for (int done = 0; done <= walk.last; done += ROWS) {
        Value values[ROWS][ELEMENTS];
        UNROLL for (int r = 0; r < ROWS; ++r) {
            load_row(source, min(done + r, walk.last), walk.step, columns, run, values[r]);
        }
        UNROLL for (int r = 0; r < ROWS; ++r) {
            const Column weight = (walk.weights + done)[r];
            UNROLL for (int e = 0; e < ELEMENTS; ++e) {
                const Column sum = add_tap(0, sums[e], values[r][e], weight);
                sums[e] = ONE_ROW ? (Column)(sum.x, 0, 0, 0) : sum;
            }
        }
    }
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
        blended[slot_of(own_column(e, run))] = end_pass(0, p->axes.y.fixed_bits, sums[e]);
    }
#if !FIXED_POINT
    float witness = 0;
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
        witness += sums[e].x;
    }
    ROLLED for (int e = 0; !isfinite(witness) && e < ELEMENTS; ++e) {
        const uint column = own_column(e, run);
        blended[slot_of(column)] = end_pass(
            0, 0, mend_column(source, walk, locate_source_pixel(tables, p, tile, column, 1, 0)));
    }
#endif
}

// x's weights are stored tap by tap, so that neighbouring items read neighbouring weights.
INLINE Column blend_along_x(TABLES, const Axes* axes, Window window, int lane,
                            const local Column* blended) {
    Column sum = 0;
    UNROLL_BY_4 for (int k = 0; k < window.count; ++k) {
        sum = add_padded_tap(
            sum, blended[slot_of(window.first + lane + k * pixel_pitch(axes))],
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
                sums[lane] = blend_along_x(tables, axes, window, lane, blended);
            }
            store_rows(destination, tables, axes, tile, window, sums);
        }
    }
}

KERNEL convolve(SOURCE, DESTINATION, TABLES, const ConvolveParameters p) {
    local Column blended[TILE_COLUMNS + TILE_COLUMNS / 8];
    AGREE_WITH_HOST(p, sizeof blended);
    MOVE_TO_ORIGINS(p.axes.header);
    Tile tile;
    if (group_has_work(&p.axes.header)) {
        tile = locate_tile(tables, &p);
        if (RUN > 1 && source_holds_runs(source, 0, RUN)) {
            blend_along_y(source, tables, &p, tile, RUN, blended);
        } else {
            blend_along_y(source, tables, &p, tile, 1, blended);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (group_has_work(&p.axes.header)) {
        finish_tile(destination, tables, &p, tile, blended);
    }
}
