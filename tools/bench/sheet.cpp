#include "bench/sheet.hpp"

#include "bench/text.hpp"

#include <algorithm>
#include <stdexcept>

namespace clresample::bench {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

bool is_comment(std::string_view line) {
    const std::size_t start = line.find_first_not_of(" \"");
    return start != std::string_view::npos && line[start] == '#';
}

}  // namespace

Sheet::Sheet(std::string_view text) : rest_(text) {
    skip(byte_order_mark);
}

bool Sheet::find_header(const Row& names) {
    const auto is_name = [&](const std::string& cell) {
        return std::count(names.begin(), names.end(), lower_case(trim(cell, " \t\""))) != 0;
    };
    for (; !rest_.empty(); take_until("\r\n"), skip_line_end()) {
        const std::string text(rest_.substr(0, rest_.find_first_of("\r\n")));
        for (const char separator : {'\t', ';', ','}) {
            const Row cells = split(text, separator);
            if (!is_comment(text) && std::count_if(cells.begin(), cells.end(), is_name) >= 2) {
                separator_ = separator;
                return true;
            }
        }
    }
    return false;
}

Sheet::Row Sheet::next_row() {
    while (!rest_.empty()) {
        line_ = lines_ended_ + 1;
        if (is_comment(rest_)) {
            take_until("\r\n");
        }
        Row row = read_row();
        if (row != Row(row.size())) {
            return row;
        }
    }
    return {};
}

Sheet::Row Sheet::read_row() {
    Row row;
    do {
        row.push_back(read_cell());
    } while (skip({&separator_, 1}));
    skip_line_end();
    return row;
}

std::string Sheet::read_cell() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
    std::string cell = skip("\"") ? read_quoted() : "";
    cell += take_until(std::string{separator_, '\r', '\n'});
    return trim(cell, " \t\r\n");
}

// A quote in the cell is written twice.
std::string Sheet::read_quoted() {
    std::string text;
    while (true) {
        text += take_until("\"\r\n");
        if (skip_line_end()) {
            text += ' ';
        } else if (skip("\"\"")) {
            text += '"';
        } else if (skip("\"")) {
            return text;
        } else {
            throw std::runtime_error("a cell opens a quote that is never closed");
        }
    }
}

std::string_view Sheet::take_until(std::string_view stops) {
    const std::string_view taken = rest_.substr(0, rest_.find_first_of(stops));
    rest_.remove_prefix(taken.size());
    return taken;
}

bool Sheet::skip(std::string_view expected) {
    const bool found = rest_.substr(0, expected.size()) == expected;
    rest_.remove_prefix(found ? expected.size() : 0);
    return found;
}

bool Sheet::skip_line_end() {
    const bool found = skip("\r\n") || skip("\n") || skip("\r");
    lines_ended_ += found ? 1 : 0;
    return found;
}

}  // namespace clresample::bench
