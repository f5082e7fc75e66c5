#include "ops/resize/convolve/quads.hpp"

#include <algorithm>
#include <array>

namespace clrs {
namespace {

// Word b gets byte b of each weight.
void split_into_bytes(int32_t* quad) {
    std::array<uint32_t, quad_taps> words{};
    for (int byte = 0; byte < 3; ++byte) {
        for (int tap = 0; tap < quad_taps; ++tap) {
            words[byte] |= (static_cast<uint32_t>(quad[tap]) >> 8 * byte & 0xff) << 8 * tap;
        }
    }
    std::copy(words.begin(), words.end(), quad);
}

void make_up_for_higher_bytes(int32_t* quad) {
    for (int tap = quad_taps - 1; tap > 0; --tap) {
        quad[tap] = static_cast<int32_t>(static_cast<uint32_t>(quad[tap]) -
                                         (static_cast<uint32_t>(quad[tap - 1]) << 8));
    }
}

}  // namespace

bool suits_dot_products(const AxisTable& table) {
    const auto [least, most] =
        std::minmax_element(table.fixed_weights.begin(), table.fixed_weights.end());
    return *least >= -(1 << 23) && *most < 1 << 23;
}

void count_in_quads(AxisTable& table, bool dot_products) {
    const auto quads = [&](size_t i) {
        return (table.first[i] % quad_taps + table.count[i] + quad_taps - 1) / quad_taps;
    };
    int32_t widest = 1;
    for (size_t i = 0; i < table.first.size(); ++i) {
        widest = std::max(widest, quads(i));
    }
    const size_t row = size_t{quad_taps} * widest;
    std::vector<int32_t> weights(row * table.length);
    for (size_t i = 0; i < table.first.size(); ++i) {
        std::copy_n(&table.fixed_weights[i * table.taps], table.count[i],
                    &weights[i * row + table.first[i] % quad_taps]);
        table.count[i] = quads(i);
        table.first[i] /= quad_taps;
    }
    for (size_t start = 0; start < weights.size(); start += quad_taps) {
        if (dot_products) {
            split_into_bytes(&weights[start]);
        } else {
            make_up_for_higher_bytes(&weights[start]);
        }
    }
    table.taps = widest;
    table.fixed_weights = std::move(weights);
}

}  // namespace clrs
