// Lets the peer tests read nearest tables without a device.
#include "api/boundary.hpp"
#include "sampling/resize_tables.hpp"

#include <numeric>

// Writes the tables of axis 0 from length `in` to each length from 1 to `longest`, end to end.
extern "C" __attribute__((visibility("default"))) clrs_status peers_nearest_tables(
    const clrs_resize* resize, int64_t in, int64_t longest, int32_t* indices, clrs_error* error) {
    return clrs::guarded(error, [&] {
        clrs_tensor source{};
        source.rank = 1;
        source.shape[0] = in;
        clrs_tensor destination = source;
        for (int64_t out = 1; out <= longest; indices += out++) {
            destination.shape[0] = out;
            const auto table =
                clrs::build_resize_tables(clrs::check_resize(*resize, source, destination)).axes[0];
            if (table.kind == clrs::AxisTable::Kind::keep) {
                std::iota(indices, indices + out, 0);
            } else {
                std::copy(table.first.begin(), table.first.end(), indices);
            }
        }
    });
}
