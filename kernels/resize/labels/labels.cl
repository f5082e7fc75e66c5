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

KERNEL labels(SOURCE, DESTINATION, TABLES, const LabelsParameters p) {
    AGREE_WITH_HOST(p, 0);
    MOVE_TO_ORIGINS(p.header);
    Item number = item_number();
    if (number >= (Item)to_index(p.header.items)) {
        return;
    }
    const int x = take_digit(&number, p.width);
    const RowBand band =
        ((const global RowBand*)(tables + p.band_table))[take_digit(&number, p.bands)];
    const TwoTaps column = ((const global TwoTaps*)(tables + p.column_table))[x];
    const global TwoTaps* rows = (const global TwoTaps*)(tables + p.row_table) + band.first;

    float top_weights[ROWS], bottom_weights[ROWS], best[ROWS];
    int labels[ROWS];
    UNROLL for (int r = 0; r < ROWS; ++r) {
        top_weights[r] = rows[min(r, band.count - 1)].low_weight;
        bottom_weights[r] = rows[min(r, band.count - 1)].high_weight;
        best[r] = -INFINITY;
        labels[r] = 0;
    }
    const Index item = (Index)number * to_index(p.source_batch);
    const Index top_row = item + rows->low * to_index(p.source_y);
    const Index bottom_row = item + rows->high * to_index(p.source_y);
    const Index left = column.low * to_index(p.source_x),
                right = column.high * to_index(p.source_x);
    UNROLL_BY_4 for (int channel = 0; channel < p.channels; ++channel) {
        const Index plane = channel * to_index(p.source_channel);
#define BLEND_ROW(row)                                                   \
    (load_element(source, row + right + plane, 0) * column.high_weight + \
     load_element(source, row + left + plane, 0) * column.low_weight)
        const float top = BLEND_ROW(top_row), bottom = BLEND_ROW(bottom_row);
        UNROLL for (int r = 0; r < ROWS; ++r) {
            const float score = bottom * bottom_weights[r] + top * top_weights[r];
            const bool wins = !(score <= best[r]) & !isnan(best[r]);
            best[r] = wins ? score : best[r];
            labels[r] = wins ? channel : labels[r];
        }
    }
    const Index first = (Index)number * to_index(p.destination_batch) +
                        band.first * to_index(p.destination_y) + x * to_index(p.destination_x);
    UNROLL for (int r = 0; r < ROWS; ++r) {
        if (r < band.count) {
            destination[first + r * to_index(p.destination_y)] = labels[r];
        }
    }
}
