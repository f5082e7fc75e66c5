// Linear resize with argmax, between buffers. A work-item labels one column of a band of rows that
// lie between the same two source rows, so a channel's four loads serve the whole band.
//
//   source row   0 ------- 1 ------- 2
//   bands          a a a a   b b b b
//
//   ROWS  the most in a band
#include "lib/destination.cl"
#include "lib/source.cl"
#include "resize/labels/parameters.h"

typedef struct {
    const global SourceBits *top_left, *top_right, *bottom_left, *bottom_right;
    TwoTaps column;
    float top_weights[ROWS], bottom_weights[ROWS];
} Band;

INLINE float blend_row(const Band* band, const global SourceBits* left,
                       const global SourceBits* right, Index plane) {
    return decode_source(right[plane]) * band->column.high_weight +
           decode_source(left[plane]) * band->column.low_weight;
}

// Minding NaNs costs a comparison for each score, so it is left until this returns that it is
// needed.
INLINE bool find_labels(const LabelsParameters* p, const Band* band, bool minds_nan, int* labels) {
    float best[ROWS];
    UNROLL for (int r = 0; r < ROWS; ++r) {
        best[r] = -INFINITY;
        labels[r] = 0;
    }
    float zero = 0;  // unless a score is not finite
    UNROLL_BY_4 for (int channel = 0; channel < p->channels; ++channel) {
        const Index plane = channel * to_index(p->source_channel);
        const float top = blend_row(band, band->top_left, band->top_right, plane);
        const float bottom = blend_row(band, band->bottom_left, band->bottom_right, plane);
        zero += (top + bottom) * 0;
        UNROLL for (int r = 0; r < ROWS; ++r) {
            const float score = bottom * band->bottom_weights[r] + top * band->top_weights[r];
            const bool wins = minds_nan ? !(score <= best[r]) && !isnan(best[r]) : score > best[r];
            best[r] = wins ? score : best[r];
            labels[r] = wins ? channel : labels[r];
        }
    }
    return isnan(zero);
}

KERNEL labels(SOURCE, DESTINATION, TABLES, const LabelsParameters p) {
    AGREE_WITH_HOST(p, 0);
    MOVE_TO_ORIGINS(p.header);
    Item number = item_number();
    if (number >= (Item)to_index(p.header.items)) {
        return;
    }
    const int x = take_digit(&number, p.width);
    const RowBand outputs =
        ((const global RowBand*)(tables + p.band_table))[take_digit(&number, p.bands)];
    const global TwoTaps* rows = (const global TwoTaps*)(tables + p.row_table) + outputs.first;

    Band band;
    band.column = ((const global TwoTaps*)(tables + p.column_table))[x];
    UNROLL for (int r = 0; r < ROWS; ++r) {
        band.top_weights[r] = rows[min(r, outputs.count - 1)].low_weight;
        band.bottom_weights[r] = rows[min(r, outputs.count - 1)].high_weight;
    }
    source += (Index)number * to_index(p.source_batch);
#define CORNER(y, x) \
    source + (rows->y * to_index(p.source_y) + band.column.x * to_index(p.source_x))
    band.top_left = CORNER(low, low);
    band.top_right = CORNER(low, high);
    band.bottom_left = CORNER(high, low);
    band.bottom_right = CORNER(high, high);

    int labels[ROWS];
    if (find_labels(&p, &band, false, labels)) {
        find_labels(&p, &band, true, labels);
    }
    const Index first = (Index)number * to_index(p.destination_batch) +
                        outputs.first * to_index(p.destination_y) + x * to_index(p.destination_x);
    UNROLL for (int r = 0; r < ROWS; ++r) {
        if (r < outputs.count) {
            destination[first + r * to_index(p.destination_y)] = labels[r];
        }
    }
}
