#pragma once

#include "resize/parameters.h"

// An entry of the schedule: `rows` source rows and the bounds of `windows` windows, in whole int4s.
#define BAND_WORDS(rows, windows) (((rows) + (windows) + 4) / 4 * 4)

// The weights of one output: an int2, or whole int4s.
#define WEIGHT_WORDS(taps) ((taps) <= 2 ? 2 : ((taps) + 3) / 4 * 4)

enum { widest_run_bytes = 16 };

// How patch.cl lays the source of a group's strips out.
typedef struct {
    Step all_crews;
    Divider crew;     // its items
    int crews;        // in a group
    int lefts, rows;  // positions of each team's first column, and each strip's top and height
    int has_all_channels;
    // In elements: of the whole source, of a patch's rows and planes, and of a patch.
    Step source_length;
    int width, pitch, plane_pitch, length;
    int runs_in_segment;      // 0 if a plane's rows are one segment
    unsigned inverse_length;  // 2^32 over those runs, or over the texels of a row
    int pitch_past_runs;      // from the end of a segment's runs to the next segment
} PatchLayout;

// Positions in the tables: of the bands of each phase in turn, and of y's weights.
typedef struct {
    int schedule, weights;
    int bands, bands_per_item;
} BandList;

typedef struct {
    Axes axes;
    Divider team, teams, band_groups;  // items in a team, teams in a row, and strips down a plane
    int columns;
    int window_step;     // between the rows of a folded window
    BandList even, odd;  // by the row that a plane starts on; `odd` only with ROW_PHASES
    // Every stride that a run's address depends on, in bytes, or-ed together.
    unsigned source_alignment, destination_alignment;
    PatchLayout patch;
} BandParameters;
