// Grid sample and the warps, in 2-D and 3-D. A work-item finds one pixel's point, and samples four
// channels there. To antialias, it averages the samples of several points spread over its pixel.
// Options: those of point.cl, sampled_slice.cl, sample/antialias.cl and sample/padding.cl.
#include "plain/point.cl"
#include "plain/sampled_slice.cl"
#include "sample/antialias.cl"
#include "sample/padding.cl"

// The taps along one axis are the pixels from `first` on, before padding.
typedef struct {
    SampleAxis axis;
    int first;
    float4 weights;
} Window;

INLINE Window find_window(TABLES, const PlainSample* p, SampledAxis sampled, Reflection reflection,
                          float coordinate) {
    Window window = {{sampled.source_step, sampled.source_step, sampled.source_length, 0, p->bias,
                      sampled.scale, p->shift, reflection.mirror, reflection.period,
                      reflection.inverse_period}};
    const float pixel = find_pixel(window.axis, coordinate);
    const float past = pixel - floor(pixel);
    window.first = (int)(TAPS == 1 ? round_to_pixel(pixel) : floor(pixel)) - (TAPS == 4);
    window.weights =
        TAPS == 4 ? cubic_weights(more->cubic_coefficient, past) : (float4)(1 - past, past, 0, 0);
    return window;
}

INLINE Cursor at_tap(Cursor cursor, const Window* window, int k) {
    return moved(cursor, window->axis.source_step, pixel_of(window->axis, window->first + k));
}

INLINE bool has_tap(const Window* window, int k) {
    return (PADDING != PADDING_ZEROS && k == 0) || has_pixel(window->axis, window->first + k);
}

#if TAPS == 1

INLINE Values blend(SOURCE, TABLES, const Window* x, const Window* y, const Window* z,
                    Cursor volume, const Channels* channels, Values fill) {
    const Cursor plane = RANK == 3 ? at_tap(volume, z, 0) : volume;
    if (has_tap(x, 0) && has_tap(y, 0) && (RANK == 2 || has_tap(z, 0))) {
        return read_pixel(source, at_tap(at_tap(plane, y, 0), x, 0), channels);
    }
    return fill;
}

#else

INLINE float weight_of(const Window* window, int k) {
    const float2 pair = k < 2 ? window->weights.lo : window->weights.hi;
    return k % 2 == 0 ? pair.lo : pair.hi;
}

INLINE Values blend(SOURCE, TABLES, const Window* x, const Window* y, const Window* z,
                    Cursor volume, const Channels* channels, Values fill) {
    Values total = 0;
    for (int row = 0; row < tap_turns(RANK == 3 ? TAPS * TAPS : TAPS); ++row) {
        const int ky = row % TAPS, kz = row / TAPS;
        const Cursor start = at_tap(RANK == 3 ? at_tap(volume, z, kz) : volume, y, ky);
        const bool has_row = has_tap(y, ky) && (RANK == 2 || has_tap(z, kz));
        const float row_weight = RANK == 3 ? weight_of(z, kz) * weight_of(y, ky) : weight_of(y, ky);
        for (int kx = 0; kx < tap_turns(TAPS); ++kx) {
            const float weight = row_weight * weight_of(x, kx);
            const Values values = read_pixel(source, at_tap(start, x, kx), channels);
            // A weight of 0 would not keep out the NaN of a pixel, or of the fill.
            const Values outside = FILL && weight != 0 ? fill : (Values)0;
            total += (has_row && has_tap(x, kx) ? values : outside) * weight;
        }
    }
    return total;
}

#endif

INLINE Values sample(SOURCE, TABLES, const PlainSample* p, Output at, float3 point) {
    const Channels channels =
        find_slice(tables, more->channels, p->source_channel_step, &p->grid, at);
    const Values fill = slice_fill(tables, more->channels, &p->grid, at);
    const Cursor volume = moved(first_pixel(tables, p->origins), p->source_batch_step, at.batch);
    const Window x = find_window(tables, p, p->x, more->x_reflection, point.x);
    const Window y = find_window(tables, p, p->y, more->y_reflection, point.y);
    const Window z = find_window(tables, p, more->z, more->z_reflection, point.z);
    Values values = blend(source, tables, &x, &y, &z, volume, &channels, fill);
    if (gives_nan(point.x) || gives_nan(point.y) || (RANK == 3 && gives_nan(point.z))) {
        const Result nan = COPY_BITS ? result_from_bits(more->nan_low, more->nan_high)
                                     : result_from_bits(as_uint(NAN), 0);
        values = (Values)(nan, nan, nan, nan);
    }
    return values;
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
    const Matrix matrix = read_matrix(coordinates, p, at);
    const float3 point = apply(tables, &matrix, (float3)(at.x, at.y, at.z));
    const int columns = samples_along(tables, p, matrix.x, more->x_input, point);
    const int rows = samples_along(tables, p, matrix.y, more->y_input, point);
    const int planes = RANK == 3 ? samples_along(tables, p, matrix.z, more->z_input, point) : 1;
    Values total = 0;
    for (int z = 0; z < planes; ++z) {
        for (int y = 0; y < rows; ++y) {
            Values row = 0;
            for (int x = 0; x < columns; ++x) {
                const int zero = zero_in(x);
                const Output same = afresh(at, zero);
                const Matrix again = read_matrix(coordinates, p, same);
#define PLACE(axis, count) \
    at.axis + sample_offset(axis + zero, count + zero, quotient(1, count + zero))
                const float3 pixel =
                    (float3)(PLACE(x, columns), PLACE(y, rows), RANK == 3 ? PLACE(z, planes) : 0);
                row += sample(source, tables + zero, p, same, apply(tables + zero, &again, pixel));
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
    write_slice(destination, tables, more->channels, p.origins.destination, &p.grid, at, values);
}
