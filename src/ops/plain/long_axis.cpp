#include "ops/plain/long_axis.hpp"

#include "ops/plain/output.hpp"

#include <cmath>

namespace clrs {
namespace {

constexpr int32_t piece_outputs = 4096 * long_block_outputs;

size_t words_for(int32_t outputs) {
    return divide_up(outputs, long_block_outputs) * (1 + long_block_outputs);
}

std::vector<int32_t> blocks_of(const AxisTable& part) {
    std::vector<int32_t> words(words_for(part.length), -1);
    auto word = words.begin();
    for (int32_t begin = 0; begin < part.length; begin += long_block_outputs) {
        const int32_t end = std::min(begin + long_block_outputs, part.length);
        const int32_t base = *std::min_element(&part.first[begin], &part.first[end - 1] + 1);
        *word++ = base;
        for (int32_t i = begin; i < end; ++i, ++word) {
            if (i >= part.inside_begin && i < part.inside_end) {
                const double share = part.count[i] == 2 ? part.weights[2 * i + 1] : 0;
                const double place = part.first[i] - base + share;
                *word = static_cast<int32_t>(std::llrint(place * (1 << long_fraction_bits)));
            }
        }
    }
    return words;
}

}  // namespace

TablePieces long_axis_entries(const AxisTable& table) {
    return {words_for(table.length), [table](size_t number) {
                const auto begin = static_cast<int32_t>(number) * piece_outputs;
                return blocks_of(table.part(begin, std::min(begin + piece_outputs, table.length)));
            }};
}

}  // namespace clrs
