// The coordinates of sixteen neighbouring pixels of a row.
// Options: RANK, WARP and COORDINATES_TYPE, as in sample/coordinates.cl.
#include "lib/vector_elements.cl"
#include "sample/cpu/parameters.h"

#define COORDINATES_RAW JOIN(RAW_, COORDINATES_TYPE)
typedef COORDINATES_RAW CoordinateBits;

INLINE float16 load_coordinates(const global CoordinateBits* from, int count) {
    return JOIN(decode_, COORDINATES_TYPE)(JOIN(load_, COORDINATES_RAW)(from, count));
}

#define magnitude(lanes) as_float16(as_int16(lanes) & INT_MAX)

INLINE float16 count_from(int first) {
    return (float)first + (float16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
}

#if MATRIX_ROWS

typedef struct {
    float entries[MATRIX_ROWS][RANK + 1];
} Field;

INLINE Field open_field(const global CoordinateBits* item, const CoordinateSource* from) {
    Field matrix;
    UNROLL for (int k = 0; k < MATRIX_ROWS; ++k) {
        UNROLL for (int column = 0; column <= RANK; ++column) {
            const Index place =
                k * to_index(from->component.step) + column * to_index(from->along[0].step);
            matrix.entries[k][column] = load_coordinates(item + place, 1).s0;
        }
    }
    return matrix;
}

INLINE float16 matrix_input(const CoordinateSource* from, int axis, float16 index) {
    return fused(index - from->centre[axis], from->scale[axis], 0) + from->shift[axis];
}

// These two take the steps of sample/coordinates.cl, so that both round alike.
INLINE float16 apply_row(const float* row, const CoordinateSource* from, float16 x, float y,
                         float z) {
    float16 sum = fused(matrix_input(from, 0, x), row[0], row[RANK]);
    if (RANK == 3) {
        sum = fused(matrix_input(from, 2, z), row[2], sum);
    }
    return fused(matrix_input(from, 1, y), row[1], sum);
}

INLINE float16 in_perspective(float16 coordinate, float16 w) {
    const float16 inverse = 1 / w;
    const float16 rough = coordinate * inverse;
    const float16 better = TAPS == 1 ? fused(fused(-rough, w, coordinate), inverse, rough) : rough;
    return magnitude(w) < FLT_MIN         ? BEYOND_THE_HORIZON
           : magnitude(better) < INFINITY ? better
                                          : rough;
}

INLINE void find_points(const Field* matrix, const CoordinateSource* from, int x, int y, int z,
                        int count, Index ahead, float16* at) {
    UNROLL for (int k = 0; k < RANK; ++k) {
        at[k] = apply_row(matrix->entries[k], from, count_from(x), y, z);
#if WARP == WARP_PERSPECTIVE
        at[k] = in_perspective(at[k], apply_row(matrix->entries[2], from, count_from(x), y, z));
#endif
    }
}

#else

typedef const global CoordinateBits* Field;
#define open_field(item, from) (item)

INLINE void load_interleaved(Field field, int count, float16* at) {
    float16 v[RANK];
    UNROLL for (int k = 0; k < RANK; ++k) {
        v[k] = load_coordinates(field + k * LANES, clamp(count * RANK - k * LANES, 0, LANES));
    }
#if RANK == 2
    at[0] = (float16)(v[0].even, v[1].even);
    at[1] = (float16)(v[0].odd, v[1].odd);
#else
    at[0] = (float16)(v[0].s0369, v[0].scf, v[1].s258b, v[1].se, v[2].s147a, v[2].sd);
    at[1] = (float16)(v[0].s147a, v[0].sd, v[1].s0369, v[1].scf, v[2].s258b, v[2].se);
    at[2] = (float16)(v[0].s258b, v[0].se, v[1].s147a, v[1].sd, v[2].s0369, v[2].scf);
#endif
}

// The host has seen to it that either a pixel's components or a component's pixels are adjacent.
INLINE void find_points(const Field* item, const CoordinateSource* from, int x, int y, int z,
                        int count, Index ahead, float16* at) {
    const Index x_step = to_index(from->along[0].step);
    const Field field = *item + (x * x_step + y * to_index(from->along[1].step) +
                                 z * to_index(from->along[2].step));
    // Rows of a tile are too short for the hardware to fetch ahead.
    UNROLL for (int k = 0; k < RANK; ++k) {
        fetch_early(field + ahead + k * (x_step == RANK ? LANES : to_index(from->component.step)));
    }
    if (x_step == RANK) {
        load_interleaved(field, count, at);
    } else {
        UNROLL for (int k = 0; k < RANK; ++k) {
            at[k] = load_coordinates(field + k * to_index(from->component.step), count);
        }
    }
#if WARP == WARP_FLOW
    UNROLL for (int k = 0; k < RANK; ++k) {
        at[k] += k == 0 ? count_from(x) : (float16)(k == 1 ? y : z);
    }
#endif
}

#endif
