// Where an output pixel samples: read from a grid or a flow field, or computed from a matrix.
//   RANK                2 or 3
//   WARP                WARP_GRID, WARP_FLOW, WARP_AFFINE or WARP_PERSPECTIVE; or see boxes.cl
//   COORDINATES_TYPE    f32 or f16
//   COORDINATES_IMAGE   they lie in an image
//   COORDINATES_PACKED  one of their axes is packed
#include "lib/elements.cl"
#include "lib/instructions.cl"
#include "sample/parameters.h"

#if COORDINATES_IMAGE
#define COORDINATES read_only image2d_t coordinates
typedef int2 CoordinateOffset;
#define coordinate_offset to_texels
#define MOVE_COORDINATES_BY(origin)
#define MOVE_COORDINATES(header)
#define coordinate_origin to_texels
#else
typedef BITS_OF(COORDINATES_TYPE) CoordinateBits;
#define COORDINATES const global CoordinateBits* restrict coordinates
typedef Index CoordinateOffset;
#define coordinate_offset to_index
#define MOVE_COORDINATES_BY(origin) \
    coordinates =                   \
        (const global CoordinateBits*)((const global uchar*)coordinates + to_bytes(origin))
#define MOVE_COORDINATES(header)                       \
    MOVE_COORDINATES_BY((header).origins.coordinates); \
    prefetch_for_later_groups((const global uchar*)coordinates, (header).coordinates_ahead)
#define coordinate_origin moved_origin
#endif

typedef struct {
    CoordinateOffset place;
    int lane;
} CoordinateCursor;

INLINE CoordinateCursor advance(CoordinateCursor cursor, Stride stride, int index) {
#if COORDINATES_PACKED
    cursor.lane += lane_of(index, stride.lane_bits);
    index >>= stride.lane_bits;
#endif
    cursor.place += index * coordinate_offset(stride.step);
    return cursor;
}

#if COORDINATES_IMAGE
constant sampler_t coordinate_texel =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
#endif

INLINE float read_coordinate(COORDINATES, CoordinateCursor cursor) {
#if COORDINATES_IMAGE
    const float4 texel = read_imagef(coordinates, coordinate_texel, cursor.place);
    const float2 pair = cursor.lane < 2 ? texel.lo : texel.hi;
    return cursor.lane % 2 == 0 ? pair.x : pair.y;
#else
    return JOIN(decode_, COORDINATES_TYPE)(coordinates[cursor.place + cursor.lane]);
#endif
}

// A device's own division is good to 2.5 ulp only. One step more makes an exact quotient exact, and
// nearly every other one the nearest float.
INLINE float quotient(float a, float b) {
    const float inverse = 1 / b;
    const float rough = a * inverse;
    const float better = multiply_add(multiply_add(-rough, b, a), inverse, rough);
    return isfinite(better) ? better : rough;
}

#if WARP == WARP_PERSPECTIVE
// Where pixels blend, the last bit picks none.
INLINE float in_perspective(float coordinate, float w) {
    const float point = TAPS == 1 ? quotient(coordinate, w) : coordinate * reciprocal(w);
    return fabs(w) < FLT_MIN ? BEYOND_THE_HORIZON : point;
}
#endif

// Of a pixel along one axis. A matrix also takes those between pixels.
#if MATRIX_ROWS
typedef float Position;
#else
typedef int Position;
#endif

// What the pixels of one line along y share.
typedef struct {
#if MATRIX_ROWS
    float along_x[MATRIX_ROWS], along_y[MATRIX_ROWS], rest[MATRIX_ROWS];
#else
    CoordinateCursor cursor;
    int x, z;
#endif
} Line;

INLINE float matrix_input(const CoordinateSource* from, int axis, float index) {
    return rounded_product(index - from->centre[axis], from->scale[axis]) + from->shift[axis];
}

INLINE Line open_line(COORDINATES, Step origin, const CoordinateSource* from, int batch, int z,
                      Position x) {
    CoordinateCursor cursor = {coordinate_origin(origin), 0};
    cursor = advance(cursor, from->batch, batch);
    Line line;
#if MATRIX_ROWS
    UNROLL for (int k = 0; k < MATRIX_ROWS; ++k) {
        float row[RANK + 1];
        UNROLL for (int column = 0; column <= RANK; ++column) {
            row[column] = read_coordinate(
                coordinates, advance(advance(cursor, from->component, k), from->along[0], column));
        }
        line.along_x[k] = row[0];
        line.along_y[k] = row[1];
        line.rest[k] = multiply_add(row[0], matrix_input(from, 0, x), row[RANK]);
        if (RANK == 3) {
            line.rest[k] = multiply_add(row[2], matrix_input(from, 2, z), line.rest[k]);
        }
    }
#else
    line.cursor = advance(cursor, from->along[0], x);
    if (RANK == 3) {
        line.cursor = advance(line.cursor, from->along[2], z);
    }
    line.x = x;
    line.z = z;
#endif
    return line;
}

// Component `k` (0 is x) of the coordinate of the line's pixel `y`.
INLINE float coordinate(COORDINATES, const CoordinateSource* from, const Line* line, Position y,
                        int k) {
#if WARP == WARP_AFFINE
    return multiply_add(line->along_y[k], matrix_input(from, 1, y), line->rest[k]);
#elif WARP == WARP_PERSPECTIVE
    return in_perspective(multiply_add(line->along_y[k], y, line->rest[k]),
                          multiply_add(line->along_y[2], y, line->rest[2]));
#else
    const float stored = read_coordinate(
        coordinates, advance(advance(line->cursor, from->along[1], y), from->component, k));
    return WARP == WARP_FLOW ? stored + (k == 0 ? line->x : k == 1 ? y : line->z) : stored;
#endif
}
