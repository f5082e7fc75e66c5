#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <vector>

namespace clrs {

template <class T>
std::vector<int32_t> as_words(const std::vector<T>& values) {
    std::vector<int32_t> words(values.size() * sizeof(T) / sizeof(int32_t));
    std::copy_n(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T),
                reinterpret_cast<char*>(words.data()));
    return words;
}

// A table that the host never holds whole. `piece` gives its parts in turn.
struct TablePieces {
    size_t size = 0;
    std::function<std::vector<int32_t>(size_t number)> piece;
};

// The tables of a launch, which its kernel reads as one array. They are joined only for the upload,
// when what they were made from is gone: an array that grew with each would be copied meanwhile.
class TableWords {
public:
    // Returns the position of `words`, which is aligned to 16 bytes.
    size_t add(std::vector<int32_t> words);
    size_t add(TablePieces pieces);

    // Adds it, or replaces one of the same size.
    void set_first(std::vector<int32_t> words);

    [[nodiscard]] size_t size() const { return size_; }

    // Gives `write` all the words and their position: at once, unless a table comes in pieces.
    // Leaves this empty.
    void drain(const std::function<void(size_t position, std::vector<int32_t> words)>& write);

    // For launches of one request, which decides all that pieces hold.
    bool operator==(const TableWords& other) const {
        return size_ == other.size_ && tables_ == other.tables_;
    }

private:
    std::vector<std::vector<int32_t>> tables_;  // empty in the place of pieces
    std::map<size_t, TablePieces> pieces_;      // by that place
    size_t size_ = 0;
};

}  // namespace clrs
