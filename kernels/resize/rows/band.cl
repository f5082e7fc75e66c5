// In upscale.cl and interp.cl a work-item owns a strip: ELEMENTS columns of a plane, and a few
// bands down it. A band is ROWS source rows, all loaded before the first store, and the
// output rows that they cover; the host's schedule lists both. With ROWS 3 and Y_TAPS 2:
//
//   source rows   0   1   2   3   4      A band starts with the last Y_TAPS - 1 rows
//   band 0        +---+---+              of the one before, which stay in registers.
//   band 1                +---+---+
//   outputs        0 1 2 3 4 5 6 7
//
// The columns come in runs that are stored at once. The runs of a team's items alternate, so that
// neighbouring items touch neighbouring memory whatever the length of a run. With ELEMENTS 4, runs
// of 2 and a team of items a, b and c:
//
//   columns       a a b b c c a a b b c c | the next team
//
// Options: those of patch.cl, and
//   ELEMENTS, ROWS  as above
//   X_TAPS, Y_TAPS  1 (picked, not blended) to 8, or to 9 if folded
//   WINDOW_WIDTH    X_TAPS; or in a row of folded planes, the taps in each row of a window
//   LONE_OUTPUTS    no window has more than one
//   RUN             the longest run; shorter ones serve where the real address is not aligned
//   LOAD_RUNS       a run is adjacent in the source too
//   INTERLEAVED     a row may hold several channels
//   DENSE_ROWS      the destination's row has no gaps
//   ROW_PHASES      2 if neighbouring items take alternate rows of an image, else 1
//   SLICES_FIRST    neighbouring teams take the same columns of neighbouring slices
//   TAP_STEP        the source's step along x, in elements; 0 if the parameters give it
//   TEAM_SIZE       the items in a team; 0 if the parameters give it
#include "resize/rows/patch.cl"

#define WINDOWS (ROWS - Y_TAPS + 1)

#if LONE_OUTPUTS
#define WHILE_OUTPUTS if
#else
#define WHILE_OUTPUTS ROLLED while
#endif

typedef struct {
    TapOffset source;  // of the first tap
    DestinationOffset destination;
    int x, channel;
    bool exists, inside;
} Column;

typedef struct {
    Plane plane;
    TapOffset source;  // of its first plane
    Column columns[ELEMENTS];
    int first_band, end_band;
    int schedule, weights;  // as in BandList
} Strip;

// Which strip an item has.
typedef struct {
    int member, team, band_group;
    Item plane;
    int phase;
    TapOffset place_in_patch;
} Seat;

// Window w blends the source rows from w on, for the outputs from bounds[w] to bounds[w + 1].
typedef union {
    int4 words[BAND_WORDS(ROWS, WINDOWS) / 4];
    struct {
        int rows[ROWS];
        int bounds[WINDOWS + 1];
    } of;
} Band;

// How an item moves its elements. Constant wherever it is used.
typedef struct {
    int run;
    bool loads_runs, stores_runs;
    int columns;  // of its ELEMENTS, in one walk
} Access;

INLINE TapOffset x_step(const Axes* axes) {
#if TAP_STEP
    TAKES_PATH(constant_tap_step);
    return TAP_STEP;
#else
    return source_offset(axes->x.source_step);
#endif
}

INLINE Column locate_column(TABLES, const BandParameters* p, Access access, Plane plane,
                            int run_start, int lane) {
    const Axes* axes = &p->axes;
    Column column;
    column.exists = run_start < p->columns;
    Item x = min(run_start, p->columns - access.run) + lane;
    column.channel = plane.first_channel;
#if INTERLEAVED
    if (access.loads_runs) {
        x -= lane;
        column.channel += lane;
    }
    column.channel += take_digit(&x, axes->inner);
#endif
    column.x = (int)x;
    int channel = column.channel;
#if PACKED
    column.exists &= channel < axes->stored_channels;
    const int last = axes->channel.length.value - 1;
    channel = min(channel, access.loads_runs ? last & -access.run : last);
#endif
    const int first =
        X_TAPS > 1 ? tables[axes->x.first + column.x] : first_tap(axes->x, tables, column.x);
    column.source = first * x_step(axes);
#if !(PATCH_LENGTH && SOURCE_IMAGE)
    column.source += source_channel(tables, axes, channel).offset;
#endif
    column.destination = destination_column(axes, column.x, column.channel);
    column.inside = plane.inside && is_inside(axes->x, column.x);
    return column;
}

INLINE DestinationOffset row_step(const BandParameters* p) {
    return destination_offset(p->axes.y.destination_step);
}

// False if the strip has no columns.
INLINE bool locate_strip(TABLES, const BandParameters* p, Access access, Seat seat, int walk,
                         Strip* strip) {
    strip->plane = locate_plane(tables, &p->axes, seat.plane);
#if PATCH_LENGTH
    strip->source = seat.place_in_patch;
#else
    strip->source = picked_plane(tables, &p->axes, strip->plane);
#endif
    BandList list = p->even;
#if ROW_PHASES > 1
    TAKES_PATH(paired_rows);
    // The pairs are the image's own, so a plane that starts on an odd row has other lists.
    if (strip->plane.destination.y & 1) {
        list = p->odd;
    }
#endif
    strip->schedule = list.schedule + seat.phase * list.bands * BAND_WORDS(ROWS, WINDOWS);
    strip->weights = list.weights;
    strip->first_band = seat.band_group * list.bands_per_item;
    strip->end_band = min(strip->first_band + list.bands_per_item, list.bands);

    const int team = TEAM_SIZE != 0 ? TEAM_SIZE : p->team.value;
    const int first =
        (seat.team * ELEMENTS + walk * access.columns) * team + seat.member * access.run;
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
        const int lane = e % access.run;
        const int run_offset = (e - lane) * team;
        strip->columns[e] =
            locate_column(tables, p, access, strip->plane, first + run_offset, lane);
#if DENSE_ROWS
        strip->columns[e].destination = run_offset + lane;
#endif
    }
#if DENSE_ROWS
    TAKES_PATH(dense_rows);
    strip->plane.destination += destination_column(&p->axes, 0, strip->plane.first_channel) + first;
#endif
    // Where a strip exists only if its first run does, that run is stored without a test.
    if (!PACKED || ELEMENTS == access.run) {
        const bool exists = strip->columns[0].exists;
        strip->columns[0].exists = true;
        return exists;
    }
    return first < p->columns;
}

INLINE Band read_band(TABLES, const Strip* strip, int number) {
    Band band;
    const int words = sizeof(Band) / sizeof(int4);
    const global int4* entry = (const global int4*)(tables + strip->schedule) + number * words;
    UNROLL for (int i = 0; i < words; ++i) {
        band.words[i] = entry[i];
    }
    return band;
}

// Loads, for every column, the element `tap` past its first in a row of the plane at `plane`.
INLINE void load_columns(TAP_SOURCE, const BandParameters* p, Access access, const Strip* strip,
                         TapOffset plane, int row, int tap, Value* values) {
#if TAP_STEP
    tap *= TAP_STEP;
#else
    plane += tap * x_step(&p->axes);
    tap = 0;
#endif
#if PATCH_LENGTH
    plane += row * tap_row_step(p);
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
#if SOURCE_IMAGE
        values[e] = run_value(source[(int)(plane + strip->columns[e & -4].source) + tap], e % 4);
#else
        values[e] = decode_source((source + (int)(plane + strip->columns[e].source))[tap]);
#endif
    }
#else
    START_SOURCE_AT(plane, row, tap_row_step(p));
    uint4 run = 0;
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
        const SourceOffset place = plane + strip->columns[e].source;
        if (!access.loads_runs) {
            values[e] = load_element(source, place, tap);
            continue;
        }
        if (e % access.run == 0) {
            TAKES_PATH(loaded_runs);
            run = fetch_run(source, place + tap, access.run);
        }
        values[e] = run_value(run, e % access.run);
    }
#endif
}

INLINE void store_columns(DESTINATION, TABLES, const Axes* axes, Access access, const Strip* strip,
                          DestinationOffset row, int y, const Value* values) {
    Result results[ELEMENTS];
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
        results[e] = finish_channel(tables, axes, strip->columns[e].channel, values[e],
                                    strip->columns[e].inside && is_inside(axes->y, y));
    }
    const int length = access.stores_runs ? access.run : 1;
    UNROLL for (int e = 0; e < ELEMENTS; ++e) {
        if (e < access.columns && e % length == 0 && strip->columns[e].exists) {
            store_run(destination, row + strip->columns[e].destination, length, results + e);
        }
    }
}
