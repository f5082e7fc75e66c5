#include "ops/resize/table_forms.hpp"

#include "ops/resize/pass_builder.hpp"

#include <algorithm>

namespace clrs {
namespace {

template <class Weight>
std::vector<Weight> move_weights(const std::vector<Weight>& weights, const AxisTable& from,
                                 const AxisTable& to, bool clamp_taps) {
    std::vector<Weight> moved(weights.empty() ? 0 : size_t{1} * to.length * to.taps);
    for (size_t i = 0; i < moved.size() / to.taps; ++i) {
        for (int k = 0; k < from.count[i]; ++k) {
            const int tap = from.first[i] + k;
            const int kept = clamp_taps ? std::clamp(tap, from.lowest, from.highest) : tap;
            moved[i * to.taps + (kept - to.first[i])] += weights[i * from.taps + k];
        }
    }
    return moved;
}

// One band while it is being filled.
class BandPlan {
public:
    BandPlan(const AxisTable& table, int taps, int rows)
        : table_(table), taps_(taps), size_(rows) {}

    void start(int32_t output) {
        rows_.clear();
        bounds_.assign(1, output);
    }

    // Gives `output` the earliest window that already holds the start of its rows, if one is left.
    bool add(int32_t output) {
        const int32_t first = first_tap(table_, output);
        const auto row = [&](int k) {
            return std::clamp(first + k, table_.lowest, table_.highest);
        };
        for (int window = static_cast<int>(bounds_.size()) - 1; window + taps_ <= size_; ++window) {
            const int held = static_cast<int>(rows_.size()) - window;
            int k = 0;
            while (k < held && rows_[window + k] == row(k)) {
                ++k;
            }
            if (k == held) {
                for (; k < taps_; ++k) {
                    rows_.push_back(row(k));
                }
                bounds_.resize(window + 1, output);
                return true;
            }
        }
        return false;
    }

    void append_to(std::vector<int32_t>& words, int32_t end) {
        rows_.resize(size_, int32_t{rows_.back()});
        bounds_.resize(size_ - taps_ + 2, end);
        words.insert(words.end(), rows_.begin(), rows_.end());
        words.insert(words.end(), bounds_.begin(), bounds_.end());
        words.resize(round_up(static_cast<int64_t>(words.size()), 4));
    }

private:
    const AxisTable& table_;
    int taps_, size_;
    std::vector<int32_t> rows_, bounds_;
};

}  // namespace

AxisTable with_taps(const AxisTable& table, int taps, bool slide) {
    AxisTable result = table;
    result.taps = taps;
    if (slide) {
        for (int32_t& first : result.first) {
            first = std::clamp(first, table.lowest, table.highest - taps + 1);
        }
    }
    result.weights = move_weights(table.weights, table, result, slide);
    result.fixed_weights = move_weights(table.fixed_weights, table, result, slide);
    result.count.assign(result.length, taps);
    return result;
}

AxisTable with_aligned_windows(const AxisTable& table, int multiple) {
    AxisTable result = table;
    for (size_t i = 0; i < result.first.size(); ++i) {
        const int skipped = table.first[i] % multiple;
        result.first[i] -= skipped;
        result.count[i] = static_cast<int32_t>(round_up(skipped + table.count[i], multiple));
        result.taps = std::max(result.taps, result.count[i]);
    }
    result.weights = move_weights(table.weights, table, result, false);
    result.fixed_weights = move_weights(table.fixed_weights, table, result, false);
    return result;
}

AxisTable as_blend(const AxisTable& table, bool fixed_point) {
    AxisTable result = table;
    if (table.kind == AxisTable::Kind::blend) {
        return result;
    }
    result.kind = AxisTable::Kind::blend;
    result.first.resize(table.length);
    for (int32_t i = 0; i < table.length; ++i) {
        result.first[i] = first_tap(table, i);
    }
    result.count.assign(table.length, 1);
    result.weights.assign(fixed_point ? 0 : table.length, 1);
    result.fixed_weights.assign(fixed_point ? table.length : 0, 1 << table.fixed_bits);
    return result;
}

std::vector<int32_t> weights_by_tap(const AxisTable& table) {
    const std::vector<int32_t> by_output = weight_words(table);
    std::vector<int32_t> by_tap(by_output.size());
    for (size_t i = 0; i < static_cast<size_t>(table.length); ++i) {
        for (size_t k = 0; k < static_cast<size_t>(table.taps); ++k) {
            by_tap[k * table.length + i] = by_output[i * table.taps + k];
        }
    }
    return by_tap;
}

bool never_steps_back(const AxisTable& table) {
    return std::is_sorted(table.first.begin(), table.first.end());
}

Schedule schedule_bands(const AxisTable& table, int taps, int rows, int most_outputs) {
    Schedule schedule;
    BandPlan band(table, taps, rows);
    for (int32_t output = 0; output < table.length; ++schedule.bands) {
        band.start(output);
        const int32_t end = std::min(output + most_outputs, table.length);
        while (output < end && band.add(output)) {
            ++output;
        }
        band.append_to(schedule.words, output);
    }
    return schedule;
}

}  // namespace clrs
