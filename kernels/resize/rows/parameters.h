#pragma once

#include "resize/parameters.h"

// An entry of the schedule: `rows` source rows and the bounds of `windows` windows, in whole int4s.
#define BAND_WORDS(rows, windows) (((rows) + (windows) + 4) / 4 * 4)

typedef struct {
    int bands, bands_per_item;
} BandList;

typedef struct {
    Axes axes;
    Divider row_items, band_groups;
    int columns, team_bits;
    int schedule;
    BandList even, odd;  // by the row that a plane starts on; `odd` only with ROW_PHASES
    // Every stride that a run's address depends on, in bytes, or-ed together.
    unsigned source_alignment, destination_alignment;
} BandParameters;
