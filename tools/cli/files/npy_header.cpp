#include "files/npy_header.hpp"

#include "messages.hpp"

#include <algorithm>
#include <charconv>
#include <set>

namespace clresample::cli {
namespace {

class Scanner {
public:
    explicit Scanner(std::string_view source) : rest_(source) {}

    bool accept(std::string_view token) {
        skip_spaces();
        if (rest_.substr(0, token.size()) != token) {
            return false;
        }
        rest_.remove_prefix(token.size());
        return true;
    }

    void expect(std::string_view token) {
        if (!accept(token)) {
            damaged(token);
        }
    }

    // Calls `read_item` for each item up to `close`. A comma may follow the last one.
    template <class ReadItem>
    void sequence(std::string_view open, std::string_view close, ReadItem read_item) {
        expect(open);
        while (!accept(close)) {
            read_item();
            if (!accept(",")) {
                expect(close);
                return;
            }
        }
    }

    std::string quoted() {
        const std::string_view quote = accept("\"") ? "\"" : "'";
        if (quote == "'") {
            expect(quote);
        }
        const std::string_view word = rest_.substr(0, rest_.find(quote));
        const auto printable = [](char letter) { return letter >= ' ' && letter <= '~'; };
        if (word.size() > longest_word || !std::all_of(word.begin(), word.end(), printable)) {
            damaged("a short name");
        }
        rest_.remove_prefix(word.size());
        expect(quote);
        return std::string(word);
    }

    bool truth() {
        if (accept("True")) {
            return true;
        }
        if (!accept("False")) {
            damaged("True or False");
        }
        return false;
    }

    std::int64_t length() {
        skip_spaces();
        std::int64_t value = 0;
        const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
        if (error == std::errc::result_out_of_range) {
            fail("a length in the header's shape is too large: it overflows");
        }
        if (error != std::errc() || value < 0) {
            damaged("a length of 0 or more in the shape");
        }
        rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
        accept("L");  // as Python 2 wrote it
        return value;
    }

private:
    static constexpr std::size_t longest_word = 64;

    void skip_spaces() {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    }

    [[noreturn]] static void damaged(std::string_view expected) {
        fail("the .npy header is damaged: expected ", expected);
    }

    std::string_view rest_;
};

std::string read_descr(Scanner& scanner) {
    if (scanner.accept("[")) {
        fail("structured dtypes are not supported: save one field as a plain array");
    }
    return scanner.quoted();
}

Shape read_shape(Scanner& scanner) {
    Shape shape;
    scanner.sequence("(", ")", [&] { shape.push_back(scanner.length()); });
    if (shape.size() > CLRS_MAX_RANK) {
        fail("the shape has rank ", shape.size(), ": at most ", CLRS_MAX_RANK,
             " axes are supported");
    }
    return shape;
}

}  // namespace

NpyHeader parse_npy_header(std::string_view dictionary) {
    Scanner scanner(dictionary);
    NpyHeader header;
    std::set<std::string> missing{"descr", "fortran_order", "shape"};
    scanner.sequence("{", "}", [&] {
        const std::string key = scanner.quoted();
        if (missing.erase(key) == 0) {
            fail("the .npy header is damaged: unexpected key '", key, "'");
        }
        scanner.expect(":");
        if (key == "descr") {
            header.descr = read_descr(scanner);
        } else if (key == "shape") {
            header.shape = read_shape(scanner);
        } else {
            header.fortran_order = scanner.truth();
        }
    });
    if (!missing.empty()) {
        fail("the .npy header is damaged: it has no '", *missing.begin(), "'");
    }
    return header;
}

}  // namespace clresample::cli
