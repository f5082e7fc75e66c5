// Sampling a run of channels at one point.
//   RUN   channels that are moved at once, where the real address allows it
//   FILL  what lies outside the source is not zero
#include "lib/destination.cl"
#include "sample/direct/plane_copy.cl"
#include "sample/direct/taps.cl"

#define Z_TAPS (RANK == 3 ? TAPS : 1)

typedef struct {
    Taps x, y, z;
    SourceOffset rows[Z_TAPS][TAPS];  // each at x.first
    int is_nan;
} Point;

// How an item moves its channels. All but `copy` is constant wherever it is used.
typedef struct {
    int run;
    bool loads_runs, stores_runs;
    PlaneCopy copy;
} Access;

INLINE SourceOffset x_step(const SampleParameters* p) {
#if ADJACENT_TAPS
    TAKES_PATH(adjacent_taps);
    return 1;
#else
    return source_offset(p->axes[0].source_step);
#endif
}

// Unsigned, because the offset of a tap that lies outside, and is never read, may wrap.
INLINE SourceOffset offset_by(SourceOffset offset, int index, SourceOffset step) {
#if SOURCE_IMAGE || WIDE_INDICES
    return offset + index * step;
#else
    return (int)((uint)offset + (uint)index * (uint)step);
#endif
}

INLINE void locate_point(const SampleParameters* p, const float* at, bool clear, Point* point) {
    const Taps flat = {0, 0, {0}, {1}, {true}};
    point->x = find_taps(p->axes[0], p->cubic_coefficient, at[0], clear);
    point->y = find_taps(p->axes[1], p->cubic_coefficient, at[1], clear);
    point->z = RANK == 3 ? find_taps(p->axes[2], p->cubic_coefficient, at[RANK - 1], clear) : flat;
    point->is_nan = !clear && ((int)gives_nan(at[0]) | gives_nan(at[1]) | gives_nan(at[RANK - 1]));
    if (TAPS > 1 && point->is_nan) {
        point->y.weight[0] = NAN;
    }
    const SourceOffset start = offset_by((SourceOffset)0, point->x.first, x_step(p));
    UNROLL for (int kz = 0; kz < Z_TAPS; ++kz) {
        const SourceOffset plane = offset_by(start, point->z.first + point->z.shift[kz],
                                             source_offset(p->axes[2].source_step));
        UNROLL for (int ky = 0; ky < TAPS; ++ky) {
            point->rows[kz][ky] = offset_by(plane, point->y.first + point->y.shift[ky],
                                            source_offset(p->axes[1].source_step));
        }
    }
}

// The values of one run of channels at one tap: zero if the tap lies outside.
INLINE void load_tap(SOURCE, const SampleParameters* p, Access access, const Point* point,
                     const SourceOffset* channels, const int* lanes, int kz, int ky, int kx,
                     Value* values) {
    const bool inside = point->z.inside[kz] & point->y.inside[ky] & point->x.inside[kx];
    const SourceOffset tap = point->rows[kz][ky] + point->x.shift[kx] * x_step(p);
    if (access.loads_runs) {
        TAKES_PATH(loaded_runs);
        const uint4 run = fetch_run(source, channels[0] + tap, access.run) & (inside ? ~0u : 0u);
        UNROLL for (int e = 0; e < RUN; ++e) {
            values[e] = run_value(run, e);
        }
        return;
    }
    UNROLL for (int e = 0; e < RUN; ++e) {
        SourceBits bits = 0;
        if (e < access.run) {
            bits = fetch_tap(source, access.copy, channels[e] + tap, lanes[e], inside);
        }
        values[e] = decode_source(bits);
    }
}

#if TAPS == 1
INLINE void sample_run(SOURCE, const SampleParameters* p, Access access, const Point* point,
                       const SourceOffset* channels, const int* lanes, Result* results) {
    load_tap(source, p, access, point, channels, lanes, 0, 0, 0, results);
    UNROLL for (int e = 0; e < RUN; ++e) {
        if (point->is_nan) {
            results[e] = result_from_bits(p->not_a_number[0], p->not_a_number[1]);
        } else if (!(point->x.inside[0] & point->y.inside[0] & point->z.inside[0])) {
            results[e] = result_from_bits(p->fill[0], p->fill[1]);
        }
    }
}
#else
INLINE float outside_weight(const Point* point) {
    float total = 0;
    UNROLL for (int k = 0; k < Z_TAPS * TAPS * TAPS; ++k) {
        const int kx = k % TAPS, ky = k / TAPS % TAPS, kz = k / (TAPS * TAPS);
        if (!(point->z.inside[kz] & point->y.inside[ky] & point->x.inside[kx])) {
            total += point->z.weight[kz] * point->y.weight[ky] * point->x.weight[kx];
        }
    }
    return total;
}

INLINE void accumulate(int tap, float weight, const float* values, float* sums) {
    UNROLL for (int e = 0; e < RUN; ++e) {
        sums[e] = tap == 0 ? values[e] * weight : values[e] * weight + sums[e];
    }
}

// Adds row `k` of the window to the results.
INLINE void add_row(const Point* point, int k, float values[TAPS][RUN], Result* results) {
    const float row_weight = point->z.weight[k / TAPS] * point->y.weight[k % TAPS];
    float row[RUN];
    UNROLL for (int kx = 0; kx < TAPS; ++kx) {
        // A weight for each tap saves arithmetic, but cubic has too many to keep.
        if (TAPS == 2) {
            accumulate(k + kx, row_weight * point->x.weight[kx], values[kx], results);
        } else {
            accumulate(kx, point->x.weight[kx], values[kx], row);
        }
    }
    if (TAPS != 2) {
        accumulate(k, row_weight, row, results);
    }
}

INLINE void sample_run(SOURCE, const SampleParameters* p, Access access, const Point* point,
                       const SourceOffset* channels, const int* lanes, Result* results) {
    UNROLL for (int k = 0; k < Z_TAPS * TAPS; ++k) {
        float values[TAPS][RUN];
        UNROLL for (int kx = 0; kx < TAPS; ++kx) {
            load_tap(source, p, access, point, channels, lanes, k / TAPS, k % TAPS, kx, values[kx]);
        }
        add_row(point, k, values, results);
    }
#if FILL
    const float outside = outside_weight(point);
    UNROLL for (int e = 0; e < RUN; ++e) {
        results[e] += outside != 0 ? outside * as_float(p->fill[0]) : 0;
    }
#endif
}
#endif
