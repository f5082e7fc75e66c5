// Linear, cubic and other filters of up to eight taps along x and y, in 1-D, 2-D and 3-D. A
// work-item blends a few source rows along x (and z), keeps them in registers, and blends every
// output row between them along y. The host slides x's windows into the source.
// Options: those of band.cl, which draws the geometry, and of lib/stages.cl, and
//   Z_TAPS           1 (picked, not blended), 2 or 4
//   CHAINED_WINDOWS  each window of x starts at most one pixel after the one before
//   MENDS_HOLES      the source may hold NaN or infinity, which a padded tap must not spread
#include "resize/rows/seats.cl"

// The pass along y comes second, unless x is only picked.
#define Y_PASS (X_TAPS > 1)

#if Z_TAPS == 2
#define EACH_PLANE UNROLL
#else
#define EACH_PLANE ROLLED
#endif

// The loop's own bounds are constants, which some compilers need in order to unroll it.
#define FOR_ROWS_FROM(first) UNROLL for (int r = 0; r < ROWS; ++r) if (r >= (first))

typedef union {
    int2 two;
    int4 fours[3];
    Value of[12];
} Weights;

INLINE Weights read_weights(TABLES, int position, int taps, int index) {
    Weights weights = {(int2)0};
    if (taps == 2) {
        weights.two = ((const global int2*)(tables + position))[index];
    } else if (taps > 2) {
        const global int4* fours =
            (const global int4*)(tables + position) + index * (WEIGHT_WORDS(taps) / 4);
        UNROLL for (int i = 0; i < 3; ++i) {
            weights.fours[i] = fours[min(i, (taps - 1) / 4)];
        }
    }
    return weights;
}

// Chained windows share all taps but the last with a neighbour, which saves most of the loads.
INLINE void reuse_taps(const Strip* strip, Access access, Value taps[X_TAPS][ELEMENTS]) {
#if CHAINED_WINDOWS
    UNROLL for (int e = 1; e < ELEMENTS; ++e) {
        const bool moved = strip->columns[e].source != strip->columns[e - 1].source;
        UNROLL for (int k = 0; k < X_TAPS - 1; ++k) {
            if (e % access.run != 0) {
                TAKES_PATH(reused_taps);
                taps[k][e] = moved ? taps[k + 1][e - 1] : taps[k][e - 1];
            }
        }
    }
#endif
}

INLINE void blend_along_x(TAP_SOURCE, const BandParameters* p, Access access, const Strip* strip,
                          const Weights* weights, TapOffset plane, int row, bool skips_padding,
                          Value* sums) {
    Value taps[X_TAPS][ELEMENTS];
    UNROLL for (int k = 0; k < X_TAPS; ++k) {
        load_columns(source, p, access, strip, plane + k / WINDOW_WIDTH * p->window_step, row,
                     k % WINDOW_WIDTH, taps[k]);
    }
    if (X_TAPS > WINDOW_WIDTH) {
        TAKES_PATH(folded_windows);
    }
    reuse_taps(strip, access, taps);
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
#if X_TAPS == 1
        sums[e] = taps[0][e];
#else
        UNROLL for (int k = 0; k < X_TAPS; ++k) {
            taps[k][e] = skips_padding && as_int(weights[e].of[k]) == 0 ? 0 : taps[k][e];
        }
        Value sum = first_term(0, taps[0][e], weights[e].of[0]);
        UNROLL for (int k = 1; k < X_TAPS; ++k) {
            sum = add_tap(0, sum, taps[k][e], weights[e].of[k]);
        }
        sums[e] = end_pass(0, p->axes.x.fixed_bits, sum);
#endif
    }
}

// Fills the band's rows from `first` on.
INLINE void blend_band(TAP_SOURCE, TABLES, const BandParameters* p, Access access,
                       const Strip* strip, const Weights* weights, const Band* band, int first,
                       Value rows[ROWS][ELEMENTS]) {
    TapOffset plane = strip->source;
#if Z_TAPS > 1
    TAKES_PATH(blended_planes);
    const Axes* axes = &p->axes;
    FOR_ROWS_FROM(first) {
        UNROLL for (int e = 0; e < ELEMENTS; ++e) {
            rows[r][e] = 0;
        }
    }
    // Past the window's end the last plane is read again, so that no load waits for a branch.
    const int last = tables[axes->z.count + strip->plane.z] - 1;
    const int z_weights = axes->z.weights + strip->plane.z * axes->z.taps;
    EACH_PLANE for (int k = 0; k < Z_TAPS; ++k) {
        const Value weight = weight_at(tables, z_weights + min(k, last));
        FOR_ROWS_FROM(first) {
            Value sums[ELEMENTS];
            blend_along_x(source, p, access, strip, weights, plane, band->of.rows[r], false, sums);
            UNROLL for (int e = 0; e < ELEMENTS; ++e) {
                rows[r][e] = k == 0 || k <= last ? sums[e] * weight + rows[r][e] : rows[r][e];
            }
        }
        plane += (int)(k < last) * tap_plane_step(p);
    }
#else
    FOR_ROWS_FROM(first) {
        blend_along_x(source, p, access, strip, weights, plane, band->of.rows[r], false, rows[r]);
    }
#endif
}

INLINE void blend_along_y(TABLES, const Axes* axes, const Strip* strip, int y,
                          Value window[Y_TAPS][ELEMENTS], Value* sums) {
#if Y_TAPS > 1
    const Weights weights = read_weights(tables, strip->weights, Y_TAPS, y);
#endif
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
#if Y_TAPS == 1
        sums[e] = window[0][e];
#else
        Value sum = first_term(Y_PASS, window[0][e], weights.of[0]);
        UNROLL for (int k = 1; k < Y_TAPS; ++k) {
            sum = add_tap(Y_PASS, sum, window[k][e], weights.of[k]);
        }
        sums[e] = end_pass(Y_PASS, axes->y.fixed_bits, sum);
#endif
    }
}

#if MENDS_HOLES

// The witness is finite no longer once any of the rows is not. Products take two values at a time.
INLINE float witness_rows(float witness, Access access, Value rows[ROWS][ELEMENTS], int first) {
    UNROLL for (int i = 0; i < ROWS * ELEMENTS; i += 2) {
        const int j = min(i + 1, ROWS * ELEMENTS - 1);
        if (j >= first * ELEMENTS && i % ELEMENTS < access.columns) {
            witness += rows[i / ELEMENTS][i % ELEMENTS] * rows[j / ELEMENTS][j % ELEMENTS];
        }
    }
    return witness;
}

// Output row y, from the source rows that `rows` lists.
INLINE void blend_without_padding(TAP_SOURCE, TABLES, const BandParameters* p, Access access,
                                  const Strip* strip, const Weights* weights,
                                  const global int* rows, int y, Value* sums) {
    const Axes* axes = &p->axes;
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
        sums[e] = 0;
    }
    const int z = strip->plane.z;
    const int planes = Z_TAPS > 1 ? tables[axes->z.count + z] : 1;
    ROLLED for (int tap = 0; tap < planes * Y_TAPS; ++tap) {
        const int kz = tap / Y_TAPS, ky = tap % Y_TAPS;
        Value weight =
            Y_TAPS > 1 ? weight_at(tables, strip->weights + y * WEIGHT_WORDS(Y_TAPS) + ky) : 1;
        if (as_int(weight) != 0) {
            weight *= Z_TAPS > 1 ? weight_at(tables, axes->z.weights + z * axes->z.taps + kz) : 1;
            Value row[ELEMENTS];
            blend_along_x(source, p, access, strip, weights, strip->source + kz * tap_plane_step(p),
                          rows[ky], true, row);
            UNROLL for (int e = 0; e < ELEMENTS; ++e) {
                sums[e] = add_tap(1, sums[e], row[e], weight);
            }
        }
    }
}

// Testing every tap for padding costs up to 11% on an H200. So a strip that has met a hole is
// made again instead, in this small and slow form.
INLINE void mend_strip(TAP_SOURCE, DESTINATION, TABLES, const BandParameters* p, Access access,
                       const Strip* strip, const Weights* weights) {
    TAKES_PATH(mended_holes);
    ROLLED for (int number = strip->first_band; number < strip->end_band; ++number) {
        const global int* rows = tables + strip->schedule + number * BAND_WORDS(ROWS, WINDOWS);
        const global int* bounds = rows + ROWS;
        int y = bounds[0];
        ROLLED for (int w = 0; w < WINDOWS; ++w) {
            ROLLED for (; y < bounds[w + 1]; y += ROW_PHASES) {
                Value sums[ELEMENTS];
                blend_without_padding(source, tables, p, access, strip, weights, rows + w, y, sums);
                store_columns(destination, tables, &p->axes, access, strip,
                              strip->plane.destination + y * row_step(p), y, sums);
            }
        }
    }
}

#else
#define witness_rows(witness, access, rows, first) (witness)
#endif

INLINE void resize_strip(TAP_SOURCE, DESTINATION, TABLES, const BandParameters* p, Access access,
                         Seat seat, int walk) {
    const Axes* axes = &p->axes;
    Strip strip;
    if (!locate_strip(tables, p, access, seat, walk, &strip)) {
        return;
    }
    Weights weights[ELEMENTS];
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
        weights[e] = read_weights(tables, axes->x.weights, X_TAPS, strip.columns[e].x);
    }

    Value rows[ROWS][ELEMENTS];
    float witness = 0;
    ROLLED for (int number = strip.first_band; number < strip.end_band; ++number) {
        const Band band = read_band(tables, &strip, number);
        if (number == strip.first_band) {
            blend_band(source, tables, p, access, &strip, weights, &band, 0, rows);
            witness = witness_rows(witness, access, rows, 0);
        } else {
            TAKES_PATH(carried_rows);
            UNROLL for (int r = 0; r < Y_TAPS - 1; ++r) {
                UNROLL for (int e = 0; e < ELEMENTS; ++e) {
                    rows[r][e] = rows[WINDOWS + r][e];
                }
            }
            blend_band(source, tables, p, access, &strip, weights, &band, Y_TAPS - 1, rows);
            witness = witness_rows(witness, access, rows, Y_TAPS - 1);
        }

        int y = band.of.bounds[0];
        DestinationOffset row = strip.plane.destination + y * row_step(p);
        UNROLL for (int w = 0; w < WINDOWS; ++w) {
            WHILE_OUTPUTS(y < band.of.bounds[w + 1]) {
                Value sums[ELEMENTS];
                blend_along_y(tables, axes, &strip, y, rows + w, sums);
                store_columns(destination, tables, axes, access, &strip, row, y, sums);
                y += ROW_PHASES;
                row += ROW_PHASES * row_step(p);
            }
        }
    }
#if MENDS_HOLES
    if (!isfinite(witness)) {
        mend_strip(source, destination, tables, p, access, &strip, weights);
    }
#endif
}

KERNEL interp(SOURCE, DESTINATION, TABLES, const BandParameters p) {
    RESIZE_STRIPS(p);
}
