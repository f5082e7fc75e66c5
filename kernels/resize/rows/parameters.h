#pragma once

#include "resize/parameters.h"

// An entry of the schedule: `rows` source rows and the bounds of `windows` windows, in whole int4s.
#define BAND_WORDS(rows, windows) (((rows) + (windows) + 4) / 4 * 4)

// The weights of one output: an int2, or whole int4s.
#define WEIGHT_WORDS(taps) ((taps) <= 2 ? 2 : ((taps) + 3) / 4 * 4)

enum { tile_run_bytes = 16 };

// How tile.cl lays a group's results out.
typedef struct {
    Step all_strips;
    int strips;  // in a tile
    int tops;    // position of the first row of each strip of a plane, and then its height
    int pitch;   // of its rows in local memory
    int is_one_segment;
    Divider runs_in_segment;
} TileLayout;

// Positions in the tables: of the bands of each phase in turn, and of y's weights.
typedef struct {
    int schedule, weights;
    int bands, bands_per_item;
} BandList;

typedef struct {
    Axes axes;
    Divider team, teams, band_groups;  // items in a team, teams in a row, and strips down a plane
    int columns;
    BandList even, odd;  // by the row that a plane starts on; `odd` only with ROW_PHASES
    // Every stride that a run's address depends on, in bytes, or-ed together.
    unsigned source_alignment, destination_alignment;
    TileLayout tile;
} BandParameters;
