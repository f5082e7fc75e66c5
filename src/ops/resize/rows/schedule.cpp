#include "ops/resize/rows/schedule.hpp"

#include <algorithm>

namespace clrs {
namespace {

constexpr int max_phases = 2;

// The source rows in the order that they are loaded. A window is `taps` rows from any position, and
// a band is the next few windows, so it starts with the rows that the band before it ended with.
// Phases go through their outputs in step, each with rows of its own: at step s, phase p makes
// output s * phases + p - lead.
class Tape {
public:
    Tape(const AxisTable& table, const std::vector<int32_t>& starts, const BandShape& shape,
         int lead)
        : table_(table),
          starts_(starts),
          shape_(shape),
          lead_(lead),
          windows_(shape.rows - shape.taps + 1) {
        const auto steps = static_cast<int32_t>(divide_up(table.length + lead, shape.phases));
        for (int32_t step = 0; step < steps; ++step) {
            add(step);
        }
        bounds_.resize(bands() * windows_ + 1, steps);
        rows_.resize(bounds_.size() + shape.taps, rows_.back());
    }

    [[nodiscard]] Schedule schedule() const {
        Schedule all{starts_, {}, static_cast<int>(bands()), shares_windows_};
        for (int phase = 0; phase < shape_.phases; ++phase) {
            append_to(all.words, phase);
        }
        return all;
    }

private:
    using Rows = std::array<int32_t, max_phases>;

    [[nodiscard]] size_t bands() const { return position_ / windows_ + 1; }

    void append_to(std::vector<int32_t>& words, int phase) const {
        const size_t band_words = BAND_WORDS(shape_.rows, windows_);
        words.reserve(words.size() + bands() * band_words);
        for (size_t start = 0; start <= position_; start += windows_) {
            const size_t end = words.size() + band_words;
            for (size_t r = 0; r < static_cast<size_t>(shape_.rows); ++r) {
                words.push_back(rows_[start + r][phase]);
            }
            for (size_t w = 0; w <= windows_; ++w) {
                const int32_t bound = output(bounds_[start + w], phase);
                words.push_back(bound < 0 ? bound + shape_.phases : std::min(bound, table_.length));
            }
            words.resize(end);
        }
    }

    // Gives `step` the earliest window that holds no other rows, in a band that has room.
    void add(int32_t step) {
        if (step > 0 && step - bounds_[band_start_] >= shape_.most_outputs) {
            position_ = band_start_ + windows_;
        }
        const Rows first = first_rows(step);
        while (!window_agrees(first)) {
            ++position_;
        }
        shares_windows_ |= position_ < bounds_.size();
        // A band that was cut short is padded with the next one's first row.
        while (rows_.size() < position_ + shape_.taps) {
            rows_.push_back(tap_rows(first, std::max(rows_.size(), position_) - position_));
        }
        while (bounds_.size() <= position_) {
            bounds_.push_back(step);
        }
        while (position_ >= band_start_ + windows_) {
            band_start_ += windows_;
        }
    }

    [[nodiscard]] bool window_agrees(const Rows& first) const {
        for (size_t r = position_; r < rows_.size(); ++r) {
            const Rows wanted = tap_rows(first, r - position_);
            if (rows_[r][0] != wanted[0] || rows_[r][1] != wanted[1]) {
                return false;
            }
        }
        return true;
    }

    [[nodiscard]] int32_t output(int32_t step, int phase) const {
        return step * shape_.phases + phase - lead_;
    }

    // A lone phase is its own second.
    [[nodiscard]] Rows first_rows(int32_t step) const {
        const auto first = [&](int phase) {
            const int32_t index = std::clamp(output(step, phase), 0, table_.length - 1);
            return starts_.empty() ? index : starts_[index];
        };
        return {first(0), first(shape_.phases - 1)};
    }

    [[nodiscard]] Rows tap_rows(const Rows& first, size_t tap) const {
        const auto row = [&](int32_t start) {
            return std::clamp(start + static_cast<int32_t>(tap), table_.lowest, table_.highest);
        };
        return {row(first[0]), row(first[1])};
    }

    const AxisTable& table_;
    const std::vector<int32_t>& starts_;  // empty if the axis is kept
    BandShape shape_;
    int lead_;
    size_t windows_;         // in a band
    size_t position_ = 0;    // of the latest window
    size_t band_start_ = 0;  // the first window of its band
    bool shares_windows_ = false;
    std::vector<Rows> rows_;
    std::vector<int32_t> bounds_;  // the first step of each window
};

// Both outputs of a step start at the first one's row. None if one tap more would not reach.
std::optional<std::vector<int32_t>> starts_in_pairs(std::vector<int32_t> starts, int lead) {
    for (size_t second = 1 + lead; second < starts.size(); second += 2) {
        if (starts[second] != starts[second - 1] && starts[second] != starts[second - 1] + 1) {
            return std::nullopt;
        }
        starts[second] = starts[second - 1];
    }
    return starts;
}

}  // namespace

std::vector<RowSpan> rows_of_strips(const std::vector<Schedule>& schedules, const BandShape& shape,
                                    const std::vector<int>& counts) {
    const size_t band_words = BAND_WORDS(shape.rows, shape.rows - shape.taps + 1);
    std::vector<RowSpan> spans;
    for (size_t lead = 0; lead < schedules.size(); ++lead) {
        const Schedule& schedule = schedules[lead];
        for (size_t entry = 0; entry * band_words < schedule.words.size(); ++entry) {
            const int32_t* rows = &schedule.words[entry * band_words];
            const auto [least, most] = std::minmax_element(rows, rows + shape.rows);
            const size_t strip = entry % schedule.bands / counts[lead];
            if (strip == spans.size()) {
                spans.push_back({*least, 1});
            }
            RowSpan& span = spans[strip];
            const int32_t end = std::max(span.top + span.height, *most + 1);
            span.top = std::min(span.top, *least);
            span.height = end - span.top;
        }
    }
    return spans;
}

std::vector<Schedule> schedule_bands(const AxisTable& table, const std::vector<int32_t>& starts,
                                     BandShape& shape) {
    std::vector<Schedule> apart;
    std::vector<Schedule> together;
    // Where one phase moves on and the other does not, both load a whole window anew. Sharing a
    // window of one more tap spares that.
    const BandShape wider{shape.taps + 1, shape.rows + 1, shape.most_outputs, shape.phases};
    for (int lead = 0; lead < shape.phases; ++lead) {
        apart.push_back(Tape(table, starts, shape, lead).schedule());
        if (shape.phases > 1 && shape.taps > 1) {
            if (const auto shared = starts_in_pairs(starts, lead)) {
                together.push_back(Tape(table, *shared, wider, lead).schedule());
            }
        }
    }
    if (together.size() == max_phases && 5 * together[0].bands < 4 * apart[0].bands) {
        shape = wider;
        return together;
    }
    return apart;
}

}  // namespace clrs
