// The tiles of kernels/resize/rows/tile.cl.
#pragma once

#include "ops/resize/roles.hpp"
#include "ops/resize/rows/schedule.hpp"

namespace clrs {

// The destination's rows, of `inner` channels, follow each other at one pitch through all planes.
bool has_even_rows(const Pass& pass, const AxisRoles& roles, int64_t inner);

// Storing those rows directly would fill many sectors in part.
bool gains_by_tiles(const Pass& pass, const AxisRoles& roles);

// In elements of `bytes`.
int64_t tile_length(const LaunchShape& shape, int64_t bytes);

// Sets the teams and the tile of `p`, for rows `pitch` elements apart. Returns the work-items.
int64_t lay_out_tiles(const LaunchShape& shape, int64_t bytes, int64_t pitch, int64_t strips,
                      BandParameters& p);

}  // namespace clrs
