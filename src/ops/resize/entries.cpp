#include "ops/resize/entries.hpp"

#include "ops/resize/table_forms.hpp"

#include <algorithm>
#include <cstring>

namespace clrs {
namespace {

int32_t word_of(float weight) {
    int32_t word = 0;
    std::memcpy(&word, &weight, sizeof word);
    return word;
}

class Entries {
public:
    Entries(const AxisTable& table, Pipeline pipeline) : table_(table), pipeline_(pipeline) {}

    [[nodiscard]] std::vector<int32_t> all(EntryForm form) const {
        const int pitch = entry_words(table_, form);
        std::vector<int32_t> entries(static_cast<size_t>(pitch) * table_.length);
        int32_t* words = entries.data();
        for (int32_t i = 0; i < table_.length; ++i, words += pitch) {
            if (i < table_.inside_begin || i >= table_.inside_end) {
                words[0] = -1;
            } else if (form == EntryForm::two_taps) {
                write_two_taps(i, words);
            } else {
                words[0] = first_tap(table_, i);
                if (form == EntryForm::window) {
                    write_window(i, words);
                }
            }
        }
        return entries;
    }

private:
    [[nodiscard]] bool blends() const { return table_.kind == AxisTable::Kind::blend; }
    [[nodiscard]] int count(int32_t i) const { return blends() ? table_.count[i] : 1; }

    // A whole pixel's weight, or one of `parts` equal parts of it.
    [[nodiscard]] int32_t whole(int parts = 1) const {
        if (pipeline_ == Pipeline::floating) {
            return word_of(1.0F / static_cast<float>(parts));
        }
        const int bits = pipeline_ == Pipeline::opencv_linear  ? 11
                         : pipeline_ == Pipeline::opencv_exact ? 8
                                                               : table_.fixed_bits;
        return (1 << bits) / parts;
    }

    [[nodiscard]] int32_t weight(int32_t i, int k) const {
        return blends() ? weight_word(table_, static_cast<size_t>(i) * table_.taps + k) : whole();
    }

    void write_window(int32_t i, int32_t* words) const {
        words[1] = count(i);
        for (int k = 0; k < count(i); ++k) {
            words[2 + k] = weight(i, k);
        }
    }

    // A lone tap is read twice. In float each has half of the weight, as 0 times infinity is NaN.
    void write_two_taps(int32_t i, int32_t* words) const {
        const int32_t first = first_tap(table_, i);
        const bool halves = count(i) == 1 && pipeline_ == Pipeline::floating;
        words[0] = std::clamp(first, table_.lowest, table_.highest);
        words[1] = std::clamp(first + count(i) - 1, table_.lowest, table_.highest);
        words[2] = halves ? whole(2) : weight(i, 0);
        words[3] = halves ? whole(2) : count(i) == 1 ? 0 : weight(i, 1);
    }

    const AxisTable& table_;
    Pipeline pipeline_;
};

}  // namespace

int entry_words(const AxisTable& table, EntryForm form) {
    return form == EntryForm::one_tap ? 1 : form == EntryForm::two_taps ? 4 : 2 + table.taps;
}

std::vector<int32_t> entries_of(const AxisTable& table, Pipeline pipeline, EntryForm form) {
    return Entries(table, pipeline).all(form);
}

}  // namespace clrs
