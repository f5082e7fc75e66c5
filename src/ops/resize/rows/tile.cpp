#include "ops/resize/rows/tile.hpp"

#include "tensor/tensor.hpp"

#include <algorithm>

namespace clrs {
namespace {

constexpr int64_t sector_bytes = 32;
constexpr int64_t short_row_bytes = 480;

// More teams than this in place of the fewest only make segments short.
constexpr int64_t most_extra_teams = 6;

// The team that wastes least, on idle items and on the ends of segments.
int64_t best_team(const LaunchShape& shape, int64_t row_items, int64_t run) {
    const auto cost = [&](int64_t teams) {
        const int64_t strips = shape.group / divide_up(row_items, teams);
        return teams *
               (divide_up(16 * shape.group, strips) + (teams > 1 ? 32 * run / shape.elements : 0));
    };
    const int64_t fewest = divide_up(row_items, shape.group);
    int64_t best = fewest;
    for (int64_t teams = fewest + 1; teams <= fewest + most_extra_teams; ++teams) {
        best = cost(teams) < cost(best) ? teams : best;
    }
    return divide_up(row_items, best);
}

}  // namespace

bool has_even_rows(const Pass& pass, const AxisRoles& roles, int64_t inner) {
    const clrs_tensor& to = pass.destination;
    int64_t expected = to.strides[roles.y];
    if (expected < to.strides[roles.x] * to.shape[roles.x] || element_size(to) > 4) {
        return false;
    }
    for (const int axis : {roles.y, roles.z, roles.channel, roles.batch}) {
        const int64_t count =
            axis == roles.channel ? divide_up(stored_length(to, axis), inner) : to.shape[axis];
        if (count > 1 && to.strides[axis] != expected) {
            return false;
        }
        expected *= count;
    }
    return true;
}

// The way through local memory keeps the L1 cache busy. Only short rows repay it, and rows of bytes
// that are merely copied.
bool gains_by_tiles(const Pass& pass, const AxisRoles& roles) {
    const int64_t pitch = pass.destination.strides[roles.y];
    const int64_t bytes = element_size(pass.destination);
    const AxisTable& x = pass.axis(roles.x);
    if (pitch % sector_bytes == 0 || x.highest - x.lowest >= x.length || x.taps > 2) {
        return false;
    }
    if (pass.is_nearest() && bytes == 1 && pitch % 8 != 0) {
        return true;
    }
    const bool holds_runs = pitch % (4 * bytes) == 0;
    return holds_runs ? pass.is_nearest() && pitch < 64 * bytes : pitch < short_row_bytes;
}

// With room for each row of eight strips to start anywhere in a run.
int64_t tile_length(const LaunchShape& shape, int64_t bytes) {
    const int64_t run = tile_run_bytes / bytes;
    return round_up((int64_t{shape.group} * shape.elements + 8 * run) * shape.height + run, run);
}

int64_t lay_out_tiles(const LaunchShape& shape, int64_t bytes, int64_t pitch, int64_t strips,
                      BandParameters& p) {
    const int64_t run = tile_run_bytes / bytes;
    const int64_t row_items = divide_up(p.columns, shape.elements);
    const int64_t team = best_team(shape, row_items, run);
    const int64_t width = std::min<int64_t>(team * shape.elements, p.columns);
    const int64_t length = tile_length(shape, bytes);
    p.team = divider(team);
    p.teams = divider(divide_up(row_items, team));

    TileLayout& tile = p.tile;
    tile.all_strips = to_step(strips);
    tile.pitch = static_cast<int>(width + (pitch - width) % run);
    tile.strips = static_cast<int>(
        std::min(shape.group / team, (length - run) / (int64_t{tile.pitch} * shape.height)));
    tile.is_one_segment = width == pitch ? 1 : 0;
    tile.runs_in_segment = divider(width == pitch ? length : divide_up(width, run));
    return divide_up(strips, tile.strips) * p.teams.value * shape.group;
}

}  // namespace clrs
