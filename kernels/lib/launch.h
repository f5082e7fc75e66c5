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

enum { prefetched_line = 128 };  // bytes

// Which cache lines of a buffer each work-group prefetches: its own part of them, `lead` further
// on. `lines` is 0 unless the groups read the whole buffer from front to back.
typedef struct {
    float lines, lines_per_group, lead;
} Lookahead;

// Where each operand starts: bytes in a buffer, texels in an image. Every kernel's parameters begin
// with these, and they are all that enqueueing changes.
typedef struct {
    Step source, destination, coordinates, u, v;
} Origins;

// For a kernel whose work-items are numbered in one row.
typedef struct {
    Origins origins;
    Step items;
    Lookahead source_ahead, coordinates_ahead;
} LaunchHeader;
