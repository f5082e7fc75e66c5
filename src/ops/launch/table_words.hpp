#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace clrs {

template <class T>
std::vector<int32_t> as_words(const std::vector<T>& values) {
    std::vector<int32_t> words(values.size() * sizeof(T) / sizeof(int32_t));
    std::copy_n(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T),
                reinterpret_cast<char*>(words.data()));
    return words;
}

// The tables of a launch, which its kernel reads as one array. They are joined only for the upload,
// when what they were made from is gone: an array that grew with each would be copied meanwhile.
class TableWords {
public:
    // Returns the position of `words`, which is aligned to 16 bytes.
    size_t add(std::vector<int32_t> words);

    // Adds it, or replaces one of the same size.
    void set_first(std::vector<int32_t> words);

    [[nodiscard]] size_t size() const { return size_; }

    // Leaves this empty.
    std::vector<int32_t> join();

    bool operator==(const TableWords& other) const { return tables_ == other.tables_; }

private:
    std::vector<std::vector<int32_t>> tables_;
    size_t size_ = 0;
};

}  // namespace clrs
