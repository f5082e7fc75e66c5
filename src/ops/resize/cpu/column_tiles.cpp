#include "ops/resize/cpu/column_tiles.hpp"

#include "ops/resize/table_forms.hpp"

#include <algorithm>

namespace clrs {
namespace {

// Loading the gap between pixels costs less than skipping it, as with RGB in RGBA.
constexpr int64_t widest_pixel_with_gap = 4;

// Without `pitch`, and for a row of `pixels`.
std::optional<RowLayout> lay_out_row(RowSteps steps, bool is_source, int64_t pixels) {
    const auto channels = static_cast<int>(steps.channels);
    const bool reversed = steps.channel == -1 && steps.only_slice && channels > 1;
    const bool interleaved = (steps.channel == 1 && channels > 1) || reversed;
    const bool has_short_gaps =
        is_source && interleaved && steps.pixel > channels && steps.pixel <= widest_pixel_with_gap;
    RowLayout row{};
    row.origin = reversed ? channels - 1 : 0;
    row.channel_pitch = reversed ? -1 : 1;
    const bool is_dense = steps.pixel == channels && (interleaved || channels == 1);
    if (has_short_gaps || (is_dense && !steps.pixels_apart)) {
        row.runs = one_run;
        row.pixel_pitch = static_cast<int>(steps.pixel);
        row.pitch = static_cast<int>(round_up(pixels * steps.pixel, vector_lanes));
    } else if (interleaved) {
        row.runs = run_per_pixel;
        row.run_step = to_step(steps.pixel);
        row.pixel_pitch = row.run_pitch = static_cast<int>(round_up(channels, vector_lanes));
        row.pitch = static_cast<int>(pixels * row.run_pitch);
    } else if (steps.pixel == 1) {
        row.runs = run_per_channel;
        row.run_step = to_step(steps.channel);
        row.pixel_pitch = 1;
        row.channel_pitch = row.run_pitch = static_cast<int>(round_up(pixels, vector_lanes));
        row.pitch = channels * row.run_pitch;
    } else {
        return std::nullopt;
    }
    return row;
}

// A spare vector ends every row, for the accesses that reach past its last pixel.
int64_t most_pixels(const RowLayout& one_pixel, int64_t channels, int64_t values) {
    const int64_t vectors = values / vector_lanes - 1;
    return one_pixel.runs == run_per_channel ? vectors / channels * vector_lanes
                                             : vectors * vector_lanes / one_pixel.pixel_pitch;
}

// Returns the most pixels that a tile's windows span when all are padded to the same length.
int64_t find_tiles(const TileRequest& request, Tiling& tiling) {
    const AxisTable& x = request.x;
    int64_t widest = 0;
    tiling.tiles.clear();
    for (int64_t start = 0; start < x.length; start += tiling.width) {
        const auto begin = x.first.begin() + start;
        const auto [low, high] =
            std::minmax_element(begin, begin + std::min(tiling.width, x.length - start));
        const int32_t first = request.starts_even ? *low & -2 : *low;
        tiling.tiles.push_back({first, std::min(*high + x.taps, x.highest + 1) - first, 0, 0});
        widest = std::max<int64_t>(widest, *high + x.taps - first);
    }
    return widest;
}

// The lowest and highest place of a few lanes.
std::pair<int32_t, int32_t> span_of(const int32_t* places, int lanes) {
    int32_t low = INT32_MAX;
    int32_t high = 0;
    for (int lane = 0; lane < lanes; ++lane) {
        low = places[lane] < 0 ? low : std::min(low, places[lane]);
        high = std::max(high, places[lane]);
    }
    return {std::min(low, high), high};
}

bool reaches_all(const Blocks& blocks, PermuteReach reach) {
    for (size_t block = 0; block < blocks.words.size(); block += blocks.words_each) {
        for (int lane = 0; lane < vector_lanes; lane += reach.lanes) {
            const auto [low, high] = span_of(&blocks.words[block + lane], reach.lanes);
            if (high + reach.beyond - low >= reach.elements) {
                return false;
            }
        }
    }
    return true;
}

}  // namespace

std::optional<Tiling> cut_tiles(const TileRequest& request) {
    const AxisTable& x = request.x;
    const std::optional<RowLayout> from = lay_out_row(request.source, true, 1);
    const std::optional<RowLayout> to = lay_out_row(request.destination, false, 1);
    if (!from || !to) {
        return std::nullopt;
    }
    const int64_t most_read = most_pixels(*from, request.source.channels, request.longest_line);
    int64_t most_made = most_pixels(*to, request.destination.channels, request.longest_row);
    if (most_read < x.taps + (request.starts_even ? 1 : 0) || most_made < 1) {
        return std::nullopt;
    }
    Tiling tiling;
    int64_t read = 0;
    do {
        // Tiles are about equal, and of whole vectors where they can be.
        const int64_t unit = most_made >= vector_lanes ? vector_lanes : 1;
        tiling.width =
            round_up(divide_up(x.length, divide_up(x.length, most_made / unit * unit)), unit);
        read = find_tiles(request, tiling);
        most_made = std::max<int64_t>(tiling.width * most_read / read, 1);
    } while (read > most_read);

    tiling.width = std::min<int64_t>(tiling.width, x.length);
    tiling.source = lay_out_row(request.source, true, read).value_or(*from);
    tiling.destination = lay_out_row(request.destination, false, tiling.width).value_or(*to);
    tiling.source.pitch += vector_lanes;
    tiling.destination.pitch += vector_lanes;
    return tiling;
}

Blocks make_blocks(const AxisTable& x, const std::vector<int32_t>& picks, bool weighted,
                   int32_t spare, Tiling& tiling) {
    const RowLayout& from = tiling.source;
    const RowLayout& to = tiling.destination;
    const auto channels = static_cast<int>(picks.size());
    const size_t taps = weighted ? x.taps : 0;
    const size_t block_words = BLOCK_WORDS(taps);
    const int block_count = to.pitch / vector_lanes - 1;
    std::vector<int32_t> words(tiling.tiles.size() * block_count * block_words);

    size_t position = 0;
    int64_t start = 0;
    for (ColumnTile& tile : tiling.tiles) {
        tile.blocks = static_cast<int>(position);
        tile.block_count = block_count;
        int32_t* const blocks = &words[position];
        for (int b = 0; b < block_count; ++b) {
            std::fill_n(blocks + b * block_words, vector_lanes, spare);
        }
        for (int i = 0; i < std::min(tiling.width, x.length - start); ++i) {
            const size_t output = start + i;
            const int first = from.origin + (x.first[output] - tile.first) * from.pixel_pitch;
            for (int c = 0; c < channels; ++c) {
                const size_t place = to.origin + i * to.pixel_pitch + c * to.channel_pitch;
                int32_t* const lane =
                    blocks + place / vector_lanes * block_words + place % vector_lanes;
                *lane = first + picks[c] * from.channel_pitch;
                for (size_t k = 0; k < taps; ++k) {
                    lane[(1 + k) * vector_lanes] = weight_word(x, output * taps + k);
                }
            }
        }
        position += block_count * block_words;
        start += tiling.width;
    }
    return {std::move(words), block_words};
}

int splits_needed(const Blocks& blocks, PermuteReach reach, int most) {
    for (int splits = 1; splits <= std::max(most, 1); splits *= 2, reach.lanes /= 2) {
        if (reaches_all(blocks, reach)) {
            return splits;
        }
    }
    return 0;
}

void share_windows(Blocks& blocks, int lanes, const std::vector<int32_t>& last_starts) {
    const size_t tile_words = blocks.words.size() / last_starts.size();
    for (size_t block = 0; block < blocks.words.size(); block += blocks.words_each) {
        const int32_t last_start = last_starts[block / tile_words];
        for (int first = 0; first < vector_lanes; first += lanes) {
            int32_t* const places = &blocks.words[block + first];
            const int32_t start = std::min(span_of(places, lanes).first, last_start);
            for (int lane = 0; lane < lanes; ++lane) {
                places[lane] = start * vector_lanes + std::max(places[lane] - start, 0);
            }
        }
    }
}

}  // namespace clrs
