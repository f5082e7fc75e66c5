#include "sampling/channel_fields.hpp"

#include "common/failure.hpp"

#include <cmath>

namespace clrs {

void ChannelFields::check(int64_t source_channels, int64_t destination_channels) const {
    if (!is_used()) {
        return;
    }
    require(count == destination_channels, name, ".channel_count is ", count,
            ", but the destination has ", destination_channels, " channels");
    for (int64_t c = 0; order != nullptr && c < count; ++c) {
        require(order[c] >= 0 && order[c] < source_channels, name, ".channel_order[", c, "] is ",
                order[c], ", but the source has ", source_channels, " channels");
    }
    for (int64_t c = 0; mean != nullptr && c < count; ++c) {
        require(std::isfinite(mean[c]), name, ".mean[", c, "] is ", mean[c],
                ": it must be finite in float32");
    }
    for (int64_t c = 0; deviation != nullptr && c < count; ++c) {
        require(std::isnormal(deviation[c]), name, ".deviation[", c, "] is ", deviation[c],
                ": it must be finite and not zero");
    }
}

std::vector<ChannelValues> ChannelFields::values(double common_fill) const {
    std::vector<ChannelValues> all(has_values() ? static_cast<size_t>(count) : 1);
    for (size_t c = 0; c < all.size(); ++c) {
        all[c] = {fill != nullptr ? fill[c] : common_fill, mean != nullptr ? mean[c] : 0,
                  deviation != nullptr ? deviation[c] : 1};
    }
    return all;
}

}  // namespace clrs
