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

// The first field of every kernel's parameters. Enqueueing fills in the origins (bytes for a
// buffer); the rest is fixed by the plan.
typedef struct {
    Step source, destination, coordinates;
    Step items;
} LaunchHeader;
