#pragma once

#include "ops/launch/options.hpp"

namespace clrs {

// Of kernels/sample/direct.
struct DirectOptions {
    int64_t points = 1;
    int64_t elements = 1;
    int64_t run = 1;
    int64_t plane_copy_length = 0;
    bool load_runs = false;
    bool store_runs = false;
    bool adjacent_taps = false;
    bool all_channels_at_once = false;
    bool channel_teams = false;
    bool group_is_tile = false;

    void print(Defines& defines) const {
        defines.add("POINTS", points);
        defines.add("ELEMENTS", elements);
        defines.add("RUN", run);
        defines.add("PLANE_COPY_LENGTH", plane_copy_length);
        defines.add("LOAD_RUNS", load_runs);
        defines.add("STORE_RUNS", store_runs);
        defines.add("ADJACENT_TAPS", adjacent_taps);
        defines.add("ALL_CHANNELS_AT_ONCE", all_channels_at_once);
        defines.add("CHANNEL_TEAMS", channel_teams);
        defines.add("GROUP_IS_TILE", group_is_tile);
    }
};

}  // namespace clrs
