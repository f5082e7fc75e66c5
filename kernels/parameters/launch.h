// Kernel arguments, compiled both as C++ and as OpenCL C. Every field is four bytes wide, so that
// the two agree on the layout.
#pragma once

// A distance in memory: texels along x and y in an image, or the low and high word of a number of
// elements in a buffer.
typedef struct {
    int x, y;
} Step;

// Divides a number under 2^31 by `value` with one multiplication.
typedef struct {
    unsigned value, multiplier, shift;
} Divider;

enum { CACHE_LINE = 128 };

// Which cache lines of a buffer each work-group prefetches: its own share of them, `lead` further
// on. `lines` is 0 unless the groups read the whole buffer from front to back.
typedef struct {
    float lines, lines_per_group, lead;
} Lookahead;

// The first field of every kernel's parameters. Enqueueing fills in the origins (bytes for a
// buffer); the rest is fixed by the plan.
typedef struct {
    Step source, destination, coordinates;
    Step items;
    Lookahead source_ahead, coordinates_ahead;
} LaunchHeader;
