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

size_t TableWords::add(TablePieces pieces) {
    const size_t position = add(std::vector<int32_t>());
    size_ += pieces.size;
    pieces_.emplace(tables_.size() - 1, std::move(pieces));
    return position;
}

void TableWords::set_first(std::vector<int32_t> words) {
    if (tables_.empty()) {
        add(std::move(words));
    } else {
        tables_.front() = std::move(words);
    }
}

void TableWords::drain(const std::function<void(size_t, std::vector<int32_t>)>& write) {
    TableWords all = std::exchange(*this, {});
    std::vector<int32_t> joined;
    joined.reserve(all.pieces_.empty() ? all.size_ : 0);
    size_t written = 0;
    const auto flush = [&](std::vector<int32_t> words) {
        if (const size_t count = words.size(); count > 0) {
            write(std::exchange(written, written + count), std::move(words));
        }
    };
    for (size_t place = 0; place < all.tables_.size(); ++place) {
        const std::vector<int32_t> words = std::move(all.tables_[place]);
        joined.resize(aligned(written + joined.size()) - written);
        joined.insert(joined.end(), words.begin(), words.end());
        if (const auto pieces = all.pieces_.find(place); pieces != all.pieces_.end()) {
            flush(std::exchange(joined, {}));
            for (size_t number = 0, end = written + pieces->second.size; written < end; ++number) {
                flush(pieces->second.piece(number));
            }
        }
    }
    flush(std::move(joined));
}

}  // namespace clrs
