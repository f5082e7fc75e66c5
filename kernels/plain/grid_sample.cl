// Grid sample and the warps, in 2-D and 3-D. A work-item finds one pixel's point, and samples four
// channels there.
// Options: those of input.cl, point.cl and sample/padding.cl.
#include "plain/input.cl"
#include "plain/point.cl"
#include "sample/padding.cl"

// The taps along one axis are the pixels from `first` on, before padding.
typedef struct {
    SampleAxis axis;
    int first;
    float4 weights;
} Window;

INLINE Window find_window(TABLES, const PlainSample* p, SampledAxis sampled, Reflection reflection,
                          float coordinate) {
    Window window = {{sampled.source_step,
                      {0, 0},
                      sampled.source_length,
                      0,
                      p->bias,
                      sampled.scale,
                      p->shift,
                      reflection.mirror,
                      reflection.period,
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

INLINE Values sample(SOURCE, TABLES, const Window* x, const Window* y, const Window* z,
                     Cursor volume, const Channels* channels) {
    const Cursor plane = RANK == 3 ? at_tap(volume, z, 0) : volume;
    if (has_tap(x, 0) && has_tap(y, 0) && (RANK == 2 || has_tap(z, 0))) {
        return read_pixel(source, at_tap(at_tap(plane, y, 0), x, 0), channels);
    }
    const Result fill = result_from_bits(more->fill_low, more->fill_high);
    return (Values)(fill, fill, fill, fill);
}

#else

INLINE float weight_of(const Window* window, int k) {
    const float2 pair = k < 2 ? window->weights.lo : window->weights.hi;
    return k % 2 == 0 ? pair.lo : pair.hi;
}

INLINE Values sample(SOURCE, TABLES, const Window* x, const Window* y, const Window* z,
                     Cursor volume, const Channels* channels) {
    const float fill = FILL ? as_float(more->fill_low) : 0;
    Values total = 0;
    for (int row = 0; row < (RANK == 3 ? TAPS * TAPS : TAPS); ++row) {
        const int ky = row % TAPS, kz = row / TAPS;
        const Cursor start = at_tap(RANK == 3 ? at_tap(volume, z, kz) : volume, y, ky);
        const bool has_row = has_tap(y, ky) && (RANK == 2 || has_tap(z, kz));
        const float row_weight = RANK == 3 ? weight_of(z, kz) * weight_of(y, ky) : weight_of(y, ky);
        for (int kx = 0; kx < TAPS; ++kx) {
            const float weight = row_weight * weight_of(x, kx);
            const Values values = read_pixel(source, at_tap(start, x, kx), channels);
            // A weight of 0 would not keep out the NaN of a pixel, or of the fill.
            const Values outside = FILL && weight != 0 ? fill : 0;
            total += (has_row && has_tap(x, kx) ? values : outside) * weight;
        }
    }
    return total;
}

#endif

KERNEL plain_grid_sample(SOURCE, DESTINATION, COORDINATES, TABLES, const PlainSample p) {
    AGREE_WITH_HOST(p, 0);
    Output at;
    if (!find_output(&p.grid, tables, &at)) {
        return;
    }
    const float3 point = find_point(coordinates, tables, &p, at);
    const Window x = find_window(tables, &p, p.x, more->x_reflection, point.x);
    const Window y = find_window(tables, &p, p.y, more->y_reflection, point.y);
    const Window z = find_window(tables, &p, more->z, more->z_reflection, point.z);

    MOVE_SOURCE_BY(p.origins.source);
    const Channels channels =
        find_channels(p.source_channel_step, WHOLE_SLICES ? at.channel : channels_of(&p.grid, at));
    const Cursor volume = moved(first_pixel(p.origins.source), p.source_batch_step, at.batch);
    Values values = sample(source, tables, &x, &y, &z, volume, &channels);
    if (gives_nan(point.x) || gives_nan(point.y) || gives_nan(point.z)) {
        const Result nan = COPY_BITS ? result_from_bits(more->nan_low, more->nan_high)
                                     : result_from_bits(as_uint(NAN), 0);
        values = (Values)(nan, nan, nan, nan);
    }
    write_output(destination, tables, p.origins.destination, &p.grid, at, values.LANE_0,
                 values.LANE_1, values.LANE_2, values.LANE_3);
}
