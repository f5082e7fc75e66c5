// Linear sampling of an interleaved 8-bit picture. A work-item makes all channels of a few pixels,
// a tile's height apart. Away from the edges, it loads the two taps of a row as aligned words:
//
//   | . . . r | g b R G | B . . . |     two words, or at worst three, in place of six bytes
//
// Options: those of the files in sample/ that it includes, and
//   PIXEL_BYTES  the source's channels: 3 or 4
//   CHANNELS     the destination's, up to 4
//   ADJACENT_CHANNELS  they lie side by side
#include "lib/destination.cl"
#include "lib/source.cl"
#include "sample/antialias.cl"
#include "sample/channels.cl"
#include "sample/coordinates.cl"
#include "sample/padding.cl"
#include "sample/picture/parameters.h"

typedef struct {
    float4 channels;  // in the source's order
    float outside;    // the fill's weight, or NaN if the point gives that
} Sum;

// 2^23 more than a byte. Converting integers is slower than adding.
#define BIASED_BYTE(word, byte) as_float(PICK_BYTES(word, as_uint(0x1p23f), byte, 4, 4, 7))

// `pixel` counts bytes from `picture`. It touches the pixels on either side of the two.
INLINE float4 blend_words(const global uint* picture, Index pixel, float weight) {
    const global uint* words = picture + (pixel >> 2);
    const uint middle = words[1];
    const uint last = (pixel & 3) + 2 * PIXEL_BYTES > 8 ? words[2] : 0;
    const uint low = word_within(words[0], middle, pixel), high = word_within(middle, last, pixel);
    const float4 left = (float4)(BIASED_BYTE(low, 0), BIASED_BYTE(low, 1), BIASED_BYTE(low, 2),
                                 BIASED_BYTE(low, 3));
    const float4 next = (float4)(BIASED_BYTE(high, 0), BIASED_BYTE(high, 1), BIASED_BYTE(high, 2),
                                 BIASED_BYTE(high, 3));
    const float4 right = PIXEL_BYTES == 4 ? next : (float4)(left.w, next.x, next.y, next.z);
    return (right - left) * weight + (left - 0x1p23f);
}

INLINE Sum sample_near_edge(SOURCE, const SampleParameters* p, float across, float down) {
    const SampleAxis columns = p->axes[0], rows = p->axes[1];
    const float2 point = (float2)(find_pixel(columns, across), find_pixel(rows, down));
    const float2 past = point - floor(point);
    const int x = (int)floor(point.x), y = (int)floor(point.y);
    Sum sum = {(float4)0, gives_nan(across) || gives_nan(down) ? NAN : 0};
    if (PADDING == PADDING_ZEROS &&
        (x < -1 || x >= columns.source_length || y < -1 || y >= rows.source_length)) {
        sum.outside += 1;
        return sum;
    }
    UNROLL for (int tap = 0; tap < 4; ++tap) {
        const int kx = tap % 2, ky = tap / 2;
        const float weight = (kx == 0 ? 1 - past.x : past.x) * (ky == 0 ? 1 - past.y : past.y);
        const bool inside = (int)has_pixel(columns, x + kx) & has_pixel(rows, y + ky);
        const global uchar* pixel = source + (pixel_of(rows, y + ky) * to_index(rows.source_step) +
                                              pixel_of(columns, x + kx) * PIXEL_BYTES);
        sum.channels +=
            (inside ? weight : 0) * (float4)(pixel[0], pixel[1], pixel[2], pixel[PIXEL_BYTES - 1]);
        sum.outside += inside ? 0 : weight;
    }
    return sum;
}

// Padding moves no point that lies inside.
INLINE Sum sample(SOURCE, const SampleParameters* p, float across, float down) {
    const SampleAxis columns = p->axes[0], rows = p->axes[1];
    const float2 point = (float2)(to_pixels(columns, across), to_pixels(rows, down));
    const float2 whole = (float2)(whole_floor(point.x), whole_floor(point.y));
    const uint x = as_uint(whole.x) - as_uint(WHOLE), y = as_uint(whole.y) - as_uint(WHOLE);
    if ((x - 1 >= (uint)clamp(columns.source_length - 3, 0, MOST_WHOLE)) |
        (y >= (uint)min(rows.source_length - 1, MOST_WHOLE))) {
        return sample_near_edge(source, p, across, down);
    }
    TAKES_PATH(word_loads);
    const int skipped = (uint)(size_t)source % 4;
    const global uint* picture = (const global uint*)(source - skipped);
    const float2 past = point - (whole - WHOLE);
    const Index row_step = to_index(rows.source_step);
    const Index corner = (int)y * row_step + ((int)x * PIXEL_BYTES + skipped);
    const float4 top = blend_words(picture, corner, past.x);
    const float4 bottom = blend_words(picture, corner + row_step, past.x);
    return (Sum){(bottom - top) * past.y + top, 0};
}

INLINE Sum sample_line(SOURCE, COORDINATES, const SampleParameters* p, const Line* line,
                       Position y) {
    return sample(source, p, coordinate(coordinates, &p->coordinates, line, y, 0),
                  coordinate(coordinates, &p->coordinates, line, y, 1));
}

#if MOST_SAMPLES > 1
INLINE Sum antialias(SOURCE, COORDINATES, const SampleParameters* p, int2 counts, int batch, int x,
                     int y) {
    const float2 spacing = 1 / convert_float2(counts);
    Sum total = {(float4)0, 0};
    ROLLED for (int kx = 0; kx < counts.x; ++kx) {
        const Line line = open_line(coordinates, p->header.origins.coordinates, &p->coordinates,
                                    batch, 0, x + sample_offset(kx, counts.x, spacing.x));
        Sum column = {(float4)0, 0};
        ROLLED for (int ky = 0; ky < counts.y; ++ky) {
            const Sum sum = sample_line(source, coordinates, p, &line,
                                        y + sample_offset(ky, counts.y, spacing.y));
            column.channels += sum.channels;
            column.outside += sum.outside;
        }
        total.channels += column.channels * (spacing.x * spacing.y);
        total.outside += column.outside * (spacing.x * spacing.y);
    }
    return total;
}
#endif

INLINE float channel_of(float4 channels, int k) {
    return k < 2 ? (k == 0 ? channels.x : channels.y) : (k == 2 ? channels.z : channels.w);
}

KERNEL grid_picture(SOURCE, DESTINATION, COORDINATES, TABLES, const PictureParameters parameters) {
    AGREE_WITH_HOST(parameters, 0);
    const SampleParameters* p = &parameters.sampling;
    MOVE_TO_ORIGINS(p->header);
    MOVE_COORDINATES(p->header);
    Item number = item_number();
    if (number >= (Item)to_index(p->header.items)) {
        return;
    }
    int x = take_digit(&number, p->tile_width);
    const int row = take_digit(&number, p->tile_height);
    x += take_digit(&number, p->x_tiles) * p->tile_width.value;
    const int top = take_digit(&number, p->y_tiles) * p->rows_per_tile;
    const int batch = (int)number;
    if (x >= p->axes[0].length) {
        return;
    }
    source += batch * to_index(p->source_batch_step);
    destination +=
        batch * to_index(p->destination_batch_step) + x * to_index(p->axes[0].destination_step);

    const Line line =
        open_line(coordinates, p->header.origins.coordinates, &p->coordinates, batch, 0, x);
#if MOST_SAMPLES > 1
    const int2 counts =
        (int2)(samples_for_column(p, 0, (float2)(line.along_x[0], line.along_x[1])),
               samples_for_column(p, 1, (float2)(line.along_y[0], line.along_y[1])));
#endif
    const bool stores_runs = CHANNELS == 4 && ADJACENT_CHANNELS &&
                             destination_holds_runs(destination, p->destination_alignment, 4);
    const int bottom = min(top + p->rows_per_tile, p->axes[1].length);
    ROLLED for (int y = top + row; y < bottom; y += p->tile_height.value) {
#if MOST_SAMPLES > 1
        const Sum sum = antialias(source, coordinates, p, counts, batch, x, y);
#else
        const Sum sum = sample_line(source, coordinates, p, &line, y);
#endif
        Result results[4] = {0};
        UNROLL for (int c = 0; c < CHANNELS; ++c) {
            const float value =
                channel_of(sum.channels, source_channel(tables, parameters.own, c)) +
                sum.outside * (FILL ? channel_fill(tables, parameters.own, c) : 0);
            results[c] = finish_channel(tables, parameters.own, c, value);
        }
        const Index pixel = y * to_index(p->axes[1].destination_step);
        if (stores_runs) {
            store_run(destination, pixel, 4, results);
            continue;
        }
        UNROLL for (int c = 0; c < CHANNELS; ++c) {
            store_run(destination + pixel,
                      c * (ADJACENT_CHANNELS ? 1 : to_index(p->destination_channel.step)), 1,
                      results + c);
        }
    }
}
