#include "ops/launch/table_words.hpp"

#include <utility>

namespace clrs {
namespace {

size_t aligned(size_t position) {
    return (position + 3) / 4 * 4;
}

}  // namespace

size_t TableWords::add(std::vector<int32_t> words) {
    const size_t position = aligned(size_);
    size_ = position + words.size();
    tables_.push_back(std::move(words));
    return position;
}

void TableWords::set_first(std::vector<int32_t> words) {
    if (tables_.empty()) {
        add(std::move(words));
    } else {
        tables_.front() = std::move(words);
    }
}

std::vector<int32_t> TableWords::join() {
    std::vector<int32_t> joined;
    joined.reserve(std::exchange(size_, 0));
    for (std::vector<int32_t>& table : std::exchange(tables_, {})) {
        const std::vector<int32_t> words = std::move(table);
        joined.resize(aligned(joined.size()));
        joined.insert(joined.end(), words.begin(), words.end());
    }
    return joined;
}

}  // namespace clrs
