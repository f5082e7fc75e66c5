// Grid sample and the warps, in 2-D and 3-D. A work-item finds one pixel's point, and samples four
// channels there. To antialias, it averages the samples of several points spread over its pixel.
// Options: those of point.cl, sampled_slice.cl, sample/antialias.cl and sample/padding.cl.
#include "plain/point.cl"
#include "plain/sampled_slice.cl"
#include "sample/antialias.cl"
#include "sample/padding.cl"

// As much of an axis as padding.cl reads.
INLINE SampleAxis axis_of(const PlainSample* p, SampledAxis sampled, Reflection reflection) {
    SampleAxis axis;
    axis.source_length = sampled.source_length;
    axis.bias = p->bias, axis.scale = sampled.scale, axis.shift = p->shift;
    axis.mirror = reflection.mirror;
    axis.period = reflection.period, axis.inverse_period = reflection.inverse_period;
    return axis;
}

#define x_axis axis_of(p, p->x, more->x_reflection)
#define y_axis axis_of(p, p->y, more->y_reflection)
#define z_axis axis_of(p, more->z, more->z_reflection)

// Along one axis. Its pixel lies in the source even if the tap is not inside.
typedef struct {
    int pixel, inside;
    float weight;
} Tap;

// The k-th of the taps around `centre`.
INLINE Tap find_tap(TABLES, SampleAxis axis, float centre, int k) {
    const int index = (int)(TAPS == 1 ? round_to_pixel(centre) : floor(centre)) - (TAPS == 4) + k;
    const float past = centre - floor(centre);
    const float4 weights =
        TAPS == 4 ? cubic_weights(more->cubic_coefficient, past) : (float4)(1 - past, past, 0, 0);
    const float2 pair = k < 2 ? weights.lo : weights.hi;
    const Tap tap = {pixel_of(axis, index),
                     (PADDING != PADDING_ZEROS && k == 0) || has_pixel(axis, index),
                     k % 2 == 0 ? pair.lo : pair.hi};
    return tap;
}

INLINE Values read_tap(SOURCE, TABLES, const PlainSample* p, Output at, Cursor cursor, bool inside,
                       float weight) {
    const Channels channels =
        find_slice(tables, more->channels, p->source_channel_step, &p->grid, at);
    // A weight of 0 would not keep out the NaN of a pixel, or of the fill.
    const bool fills = TAPS == 1 || (FILL && weight != 0);
    // Branches keep Mali from holding several texels at once.
    const Values values =
        inside || !SOURCE_IMAGE ? read_pixel(source, cursor, &channels) : (Values)0;
    return inside ? values : fills ? slice_fill(tables, more->channels, &p->grid, at) : (Values)0;
}

// Each turn works out all that it needs, and a compiler hoists what it has the registers for.
INLINE Values blend(SOURCE, TABLES, const PlainSample* p, Output at, float3 centre) {
    Values total = 0;
    for (int row = 0; row < tap_turns(RANK == 3 ? TAPS * TAPS : TAPS); ++row) {
        const Tap y = find_tap(tables, y_axis, centre.y, row % TAPS);
        const Tap z = find_tap(tables, z_axis, centre.z, row / TAPS);
        Cursor start = moved(first_pixel(tables, p->origins), p->source_batch_step, at.batch);
        if (RANK == 3) {
            start = moved(start, more->z.source_step, z.pixel);
        }
        start = moved(start, p->y.source_step, y.pixel);
        const bool has_row = y.inside && (RANK == 2 || z.inside);
        const float row_weight = RANK == 3 ? z.weight * y.weight : y.weight;
        for (int k = 0; k < tap_turns(TAPS); ++k) {
            const Tap x = find_tap(tables, x_axis, centre.x, k);
            const float weight = row_weight * x.weight;
            const Values values =
                read_tap(source, tables, p, at, moved(start, p->x.source_step, x.pixel),
                         has_row && x.inside, weight);
#if TAPS == 1
            total = values;
#else
            total += values * weight;
#endif
        }
    }
    return total;
}

INLINE Values sample(SOURCE, TABLES, const PlainSample* p, Output at, float3 point) {
    if (gives_nan(point.x) || gives_nan(point.y) || (RANK == 3 && gives_nan(point.z))) {
        const Result nan = COPY_BITS ? result_from_bits(more->nan_low, more->nan_high)
                                     : result_from_bits(as_uint(NAN), 0);
        return (Values)(nan, nan, nan, nan);
    }
    float3 centre = 0;
    if (SURELY) {
        centre = (float3)(find_pixel(x_axis, point.x), find_pixel(y_axis, point.y),
                          RANK == 3 ? find_pixel(z_axis, point.z) : 0);
    }
    return blend(source, tables, p, at, centre);
}

#if MOST_SAMPLES > 1

// Along the axis of the output that `column` multiplies, at the pixel that leads to `point`.
INLINE int samples_along(TABLES, const PlainSample* p, float3 column, MatrixInput input,
                         float3 point) {
#if WARP == WARP_PERSPECTIVE
    const float3 step = (float3)((column.xy - point.xy * column.z) / point.z, 0);
#else
    const float3 step = column * input.scale * (float3)(p->x.scale, p->y.scale, more->z.scale);
#endif
    return samples_for_step(sqrt(dot(step, step)));
}

INLINE Values antialias(SOURCE, COORDINATES, TABLES, const PlainSample* p, Output at) {
    int columns = 1, rows = 1, planes = 1;
    if (SURELY) {
        const Matrix matrix = read_matrix(coordinates, p, at);
        const float3 point = apply(tables, &matrix, (float3)(at.x, at.y, at.z));
        columns = samples_along(tables, p, matrix.x, more->x_input, point);
        rows = samples_along(tables, p, matrix.y, more->y_input, point);
        planes = RANK == 3 ? samples_along(tables, p, matrix.z, more->z_input, point) : 1;
    }
    Values total = 0;
    for (int z = 0; z < planes; ++z) {
        for (int y = 0; y < rows; ++y) {
            Values row = 0;
            for (int x = 0; x < columns; ++x) {
                const Matrix matrix = read_matrix(coordinates, p, at);
#define PLACE(axis, count) at.axis + sample_offset(axis, count, quotient(1, count))
                const float3 pixel =
                    (float3)(PLACE(x, columns), PLACE(y, rows), RANK == 3 ? PLACE(z, planes) : 0);
                row += sample(source, tables, p, at, apply(tables, &matrix, pixel));
            }
            total += row;
        }
    }
    return total / (columns * rows * planes);
}

#endif

KERNEL plain_grid_sample(SOURCE, DESTINATION, COORDINATES, TABLES, const PlainSample p) {
    AGREE_WITH_HOST(p, 0);
    Output at;
    if (!find_output(&p.grid, tables, &at)) {
        return;
    }
    MOVE_SOURCE_TO(p.origins);
#if MOST_SAMPLES > 1
    const Values values = antialias(source, coordinates, tables, &p, at);
#else
    const Values values = sample(source, tables, &p, at, find_point(coordinates, tables, &p, at));
#endif
    const DestinationOffset place = place_of(tables, p.origins.destination, &p.grid, at);
    write_slice(destination, tables, more->channels, p.origins.destination, &p.grid, place, at,
                values);
}
