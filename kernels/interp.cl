// Linear, cubic and other filters of up to four taps along x and y, in 1-D, 2-D and 3-D. A
// work-item blends a few source rows along x (and z), keeps them in registers, and blends every
// output row between them along y.
// Options: those of common/band.cl and common/pipeline.cl, and
//   X_TAPS, Y_TAPS  1 (picked, not blended), 2 or 4; the host slides x's window into the source
//   BLEND_Z         z blends too, with any number of taps
#include "common/band.cl"

// The pass along y comes second, unless x is only picked.
#define Y_PASS (X_TAPS > 1)

typedef union {
    int2 two;
    int4 four;
    Value of[4];
} Weights;

INLINE Weights read_weights(TABLES, Axis axis, int taps, int index) {
    Weights weights;
    if (taps == 2) {
        weights.two = ((const global int2*)(tables + axis.weights))[index];
    } else if (taps == 4) {
        weights.four = ((const global int4*)(tables + axis.weights))[index];
    }
    return weights;
}

INLINE void blend_along_x(SOURCE, const Roles* roles, Access access, const Strip* strip,
                          const Weights* weights, SourceOffset row, Value* sums) {
    Value taps[X_TAPS][ELEMENTS];
    UNROLL for (int k = 0; k < X_TAPS; ++k) {
        load_columns(source, access, strip, row, k * x_step(roles), taps[k]);
    }
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
#if X_TAPS == 1
        sums[e] = taps[0][e];
#else
        Value sum = first_term(0, taps[0][e], weights[e].of[0]);
        UNROLL for (int k = 1; k < X_TAPS; ++k) {
            sum = add_tap(0, sum, taps[k][e], weights[e].of[k]);
        }
        sums[e] = end_pass(0, roles->x, sum);
#endif
    }
}

INLINE void blend_band(SOURCE, TABLES, const Roles* roles, Access access, const Strip* strip,
                       const Weights* weights, const Band* band, Value rows[ROWS][ELEMENTS]) {
    const SourceOffset row_step = source_offset(roles->y.source_step);
    SourceOffset plane = picked_plane(tables, roles, strip->plane);
#ifdef BLEND_Z
    UNROLL for (int r = 0; r < ROWS; ++r) {
        UNROLL for (int e = 0; e < ELEMENTS; ++e) {
            rows[r][e] = 0;
        }
    }
    const int z = strip->plane.z;
    ROLLED for (int k = 0; k < tables[roles->z.count + z]; ++k) {
        const Value weight = weight_at(tables, roles->z.weights + z * roles->z.taps + k);
        UNROLL for (int r = 0; r < ROWS; ++r) {
            Value sums[ELEMENTS];
            blend_along_x(source, roles, access, strip, weights,
                          plane + band->of.rows[r] * row_step, sums);
            UNROLL for (int e = 0; e < ELEMENTS; ++e) {
                rows[r][e] += sums[e] * weight;
            }
        }
        plane += source_offset(roles->z.source_step);
    }
#else
    UNROLL for (int r = 0; r < ROWS; ++r) {
        blend_along_x(source, roles, access, strip, weights, plane + band->of.rows[r] * row_step,
                      rows[r]);
    }
#endif
}

INLINE void blend_along_y(TABLES, const Roles* roles, int y, Value window[Y_TAPS][ELEMENTS],
                          Value* sums) {
    const Weights weights = read_weights(tables, roles->y, Y_TAPS, y);
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
#if Y_TAPS == 1
        sums[e] = window[0][e];
#else
        Value sum = first_term(Y_PASS, window[0][e], weights.of[0]);
        UNROLL for (int k = 1; k < Y_TAPS; ++k) {
            sum = add_tap(Y_PASS, sum, window[k][e], weights.of[k]);
        }
        sums[e] = end_pass(Y_PASS, roles->y, sum);
#endif
    }
}

INLINE void resize_strip(SOURCE, DESTINATION, TABLES, const BandParameters* p, Access access) {
    const Roles* roles = &p->roles;
    Strip strip;
    locate_strip(tables, p, access, &strip);
    Weights weights[ELEMENTS];
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
        weights[e] = read_weights(tables, roles->x, X_TAPS, strip.columns[e].x);
    }
    const DestinationOffset row_step = destination_offset(roles->y.destination_step);

    ROLLED for (int number = strip.first_band; number < strip.end_band; ++number) {
        const Band band = read_band(tables, p, number);
        Value rows[ROWS][ELEMENTS];
        blend_band(source, tables, roles, access, &strip, weights, &band, rows);

        int y = band.of.bounds[0];
        DestinationOffset row = strip.plane.destination + y * row_step;
        UNROLL for (int w = 0; w < WINDOWS; ++w) {
            ROLLED for (; y < band.of.bounds[w + 1]; y += PHASES, row += PHASES * row_step) {
                Value sums[ELEMENTS];
                blend_along_y(tables, roles, y, rows + w, sums);
                store_columns(destination, tables, roles, access, &strip, row, y, sums);
            }
        }
    }
}

KERNEL interp(SOURCE, DESTINATION, TABLES, const BandParameters p) {
    resize_with_widest_access(source, destination, tables, &p);
}
