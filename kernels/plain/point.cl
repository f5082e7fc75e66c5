// Where an output pixel samples: read from a grid or a flow field, or computed from a matrix.
// Options: those of sample/coordinates.cl and output.cl, and
//   PACKED_BATCH, PACKED_COMPONENT, PACKED_X, PACKED_Y, PACKED_Z
//       the coordinates pack 2^this of that axis
#include "plain/output.cl"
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

#if WARP == WARP_AFFINE

INLINE float matrix_element(COORDINATES, const PlainSample* p, CoordinateCursor row, int column) {
    return read_coordinate(coordinates, skip(row, p->x.coordinates_step, PACKED_X, column));
}

INLINE float input_of(MatrixInput input, int index) {
    return rounded_product(index - input.centre, input.scale) + input.shift;
}

INLINE float read_component(COORDINATES, TABLES, const PlainSample* p, Output at,
                            CoordinateCursor row) {
    float sum = multiply_add(matrix_element(coordinates, p, row, 0), input_of(more->x_input, at.x),
                             matrix_element(coordinates, p, row, RANK));
    if (RANK == 3) {
        sum = multiply_add(matrix_element(coordinates, p, row, 2), input_of(more->z_input, at.z),
                           sum);
    }
    return multiply_add(matrix_element(coordinates, p, row, 1), input_of(more->y_input, at.y), sum);
}

#else

INLINE float read_component(COORDINATES, TABLES, const PlainSample* p, Output at,
                            CoordinateCursor cursor) {
    cursor = skip(cursor, p->x.coordinates_step, PACKED_X, at.x);
    cursor = skip(cursor, p->y.coordinates_step, PACKED_Y, at.y);
    if (RANK == 3) {
        cursor = skip(cursor, more->z.coordinates_step, PACKED_Z, at.z);
    }
    return read_coordinate(coordinates, cursor);
}

#endif

INLINE float3 find_point(COORDINATES, TABLES, const PlainSample* p, Output at) {
    MOVE_COORDINATES_BY(p->origins.coordinates);
    const CoordinateCursor origin = {coordinate_origin(p->origins.coordinates), 0};
    const CoordinateCursor item = skip(origin, p->coordinates_batch_step, PACKED_BATCH, at.batch);
#define COMPONENT(k) \
    read_component(coordinates, tables, p, at, skip(item, p->component_step, PACKED_COMPONENT, k))
    const float3 point = (float3)(COMPONENT(0), COMPONENT(1), RANK == 3 ? COMPONENT(2) : 0);
    return WARP == WARP_FLOW ? point + (float3)(at.x, at.y, at.z) : point;
}
