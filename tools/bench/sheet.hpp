// Rows of cells, from text as spreadsheets save it: tabs, commas or semicolons, and quoted cells.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace clresample::bench {

class Sheet {
public:
    using Row = std::vector<std::string>;

    explicit Sheet(std::string_view text);

    // Moves past any title to the first line that has two of `names` as cells, in any case, and
    // takes that line's separator. False if there is no such line.
    bool find_header(const Row& names);

    // The next row that is neither blank nor a comment, with its cells trimmed. Empty at the end.
    Row next_row();

    // Where the last row began, counting from 1.
    [[nodiscard]] int line() const { return line_; }
    [[nodiscard]] char separator() const { return separator_; }

private:
    Row read_row();
    std::string read_cell();
    std::string read_quoted();
    std::string_view take_until(std::string_view stops);
    bool skip(std::string_view expected);
    bool skip_line_end();

    std::string_view rest_;
    char separator_ = '\t';
    int lines_ended_ = 0;
    int line_ = 0;
};

}  // namespace clresample::bench
