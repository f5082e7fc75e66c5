// Where an output pixel samples: read from a grid or a flow field, or computed from a matrix.
// Options: those of sample/coordinates.cl and output.cl, and
//   PACKED_BATCH, PACKED_COMPONENT, PACKED_X, PACKED_Y, PACKED_Z
//       the coordinates pack 2^this of that axis
#include "plain/output.cl"
#include "plain/sample_parameters.h"
#include "sample/coordinates.cl"

#define more ((const global PlainSampleTables*)tables)

INLINE CoordinateCursor skip(CoordinateCursor cursor, Step step, int lane_bits, int index) {
    cursor.lane += lane_of(index, lane_bits);
#if COORDINATES_IMAGE
    cursor.place = step_in_image(cursor.place, step, index >> lane_bits);
#else
    cursor.place = step_in_buffer(cursor.place, step, index >> lane_bits);
#endif
    return cursor;
}

INLINE CoordinateCursor first_coordinate(const PlainSample* p, Output at) {
    const CoordinateCursor origin = {coordinate_origin(p->origins.coordinates), 0};
    return skip(origin, p->coordinates_batch_step, PACKED_BATCH, at.batch);
}

#if MATRIX_ROWS

// Its columns: what x, y and z are multiplied by, and what is added.
typedef struct {
    float3 x, y, z, shift;
} Matrix;

INLINE float3 read_column(COORDINATES, const PlainSample* p, CoordinateCursor top, int column) {
    top = skip(top, p->x.coordinates_step, PACKED_X, column);
#define ROW(k) read_coordinate(coordinates, skip(top, p->component_step, PACKED_COMPONENT, k))
    return (float3)(ROW(0), ROW(1), MATRIX_ROWS == 3 ? ROW(2) : 0);
}

INLINE Matrix read_matrix(COORDINATES, const PlainSample* p, Output at) {
    MOVE_COORDINATES_BY(p->origins.coordinates);
#define COLUMN(k) read_column(coordinates, p, first_coordinate(p, at), k)
    const Matrix matrix = {COLUMN(0), COLUMN(1), RANK == 3 ? COLUMN(2) : (float3)0, COLUMN(RANK)};
    return matrix;
}

INLINE float3 add_column(float3 sum, float3 column, MatrixInput input, float index) {
    const float factor = rounded_product(index - input.centre, input.scale) + input.shift;
    return (float3)(multiply_add(column.x, factor, sum.x), multiply_add(column.y, factor, sum.y),
                    MATRIX_ROWS == 3 ? multiply_add(column.z, factor, sum.z) : 0);
}

// In perspective, z is the w that x and y have been divided by.
INLINE float3 apply(TABLES, const Matrix* matrix, float3 pixel) {
    float3 sum = add_column(matrix->shift, matrix->x, more->x_input, pixel.x);
    if (RANK == 3) {
        sum = add_column(sum, matrix->z, more->z_input, pixel.z);
    }
    sum = add_column(sum, matrix->y, more->y_input, pixel.y);
#if WARP == WARP_PERSPECTIVE
    sum.xy = (float2)(in_perspective(sum.x, sum.z), in_perspective(sum.y, sum.z));
#endif
    return sum;
}

INLINE float3 find_point(COORDINATES, TABLES, const PlainSample* p, Output at) {
    const Matrix matrix = read_matrix(coordinates, p, at);
    return apply(tables, &matrix, (float3)(at.x, at.y, at.z));
}

#else

INLINE float3 find_point(COORDINATES, TABLES, const PlainSample* p, Output at) {
    MOVE_COORDINATES_BY(p->origins.coordinates);
    CoordinateCursor pixel = skip(first_coordinate(p, at), p->x.coordinates_step, PACKED_X, at.x);
    pixel = skip(pixel, p->y.coordinates_step, PACKED_Y, at.y);
    if (RANK == 3) {
        pixel = skip(pixel, more->z.coordinates_step, PACKED_Z, at.z);
    }
#define COMPONENT(k) \
    read_coordinate(coordinates, skip(pixel, p->component_step, PACKED_COMPONENT, k))
    const float3 point = (float3)(COMPONENT(0), COMPONENT(1), RANK == 3 ? COMPONENT(2) : 0);
    return WARP == WARP_FLOW ? point + (float3)(at.x, at.y, at.z) : point;
}

#endif
