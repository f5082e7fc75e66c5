#include "arguments/values.hpp"

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>

namespace clresample::cli {
namespace {

int parse_between(const std::string& word, int lowest, int highest) {
    const std::int64_t value = parse_integer(word);
    if (value < lowest || value > highest) {
        fail_usage("expected a whole number from ", lowest, " to ", highest);
    }
    return static_cast<int>(value);
}

std::int32_t parse_index(const std::string& word) {
    return parse_between(word, 0, std::numeric_limits<std::int32_t>::max());
}

std::int64_t checked_length(std::int64_t value) {
    if (value < 1) {
        fail_usage("a length must be at least 1");
    }
    return value;
}

Matrices parse_matrices(const std::string& words, std::size_t unit, const char* expected) {
    const std::size_t dot = words.rfind('.');
    if (dot != std::string::npos && lower_case(words.substr(dot)) == ".npy") {
        return {{}, words};
    }
    const std::vector<double> numbers = list_of(parse_finite_number)(words);
    if (numbers.size() % unit != 0) {
        fail_usage("expected ", expected, " for each matrix, parted by commas, but got ",
                   numbers.size());
    }
    return {numbers, ""};
}

}  // namespace

double parse_number(const std::string& word) {
    char* end = nullptr;
    const double value = std::strtod(word.c_str(), &end);
    if (word.empty() || *end != '\0') {
        fail_usage("'", word, "' is not a number");
    }
    return value;
}

double parse_finite_number(const std::string& word) {
    const double value = parse_number(word);
    if (!std::isfinite(value)) {
        fail_usage("expected a finite number");
    }
    return value;
}

double parse_positive_number(const std::string& word) {
    const double value = parse_finite_number(word);
    if (value <= 0) {
        fail_usage("expected a number above 0");
    }
    return value;
}

std::int64_t parse_integer(const std::string& word) {
    std::int64_t value = 0;
    const char* last = word.data() + word.size();
    const auto [end, error] = std::from_chars(word.data(), last, value);
    if (error == std::errc::result_out_of_range) {
        fail_usage(word, " is too large");
    }
    if (error != std::errc() || end != last) {
        fail_usage("'", word, "' is not a whole number");
    }
    return value;
}

int parse_count(const std::string& word) {
    return parse_between(word, 1, std::numeric_limits<int>::max());
}

int parse_quality(const std::string& word) {
    return parse_between(word, 1, 100);
}

std::int64_t parse_length(const std::string& word) {
    return checked_length(parse_integer(word));
}

std::string parse_text(const std::string& word) {
    if (word.empty()) {
        fail_usage("the value is empty");
    }
    return word;
}

Range parse_range(const std::string& word) {
    const std::size_t colon = word.find(':');
    if (colon == std::string::npos) {
        fail_usage("expected START:END for each axis");
    }
    Range range;
    if (colon > 0) {
        range.start = parse_index(word.substr(0, colon));
    }
    if (colon + 1 < word.size()) {
        range.end = parse_index(word.substr(colon + 1));
    }
    if (range.end && *range.end <= range.start) {
        fail_usage("the range ", word, " is empty");
    }
    return range;
}

// File managers show a size as "1920 × 1080".
Shape parse_size(const std::string& word) {
    std::string words = lower_case(word);
    constexpr std::string_view times = "×";
    if (const std::size_t at = words.find(times); at != std::string::npos) {
        words.replace(at, times.size(), "x");
    }
    std::istringstream sides(words);
    std::int64_t width = 0;
    std::int64_t height = 0;
    char cross = 0;
    if (!(sides >> width >> cross >> height) || cross != 'x' || sides >> cross) {
        fail_usage("expected WxH, such as 1920x1080; --shape takes other numbers of axes");
    }
    return {checked_length(height), checked_length(width)};
}

Matrices parse_affine(const std::string& words) {
    return parse_matrices(words, 6, "6 numbers, or 12 for 3-D,");
}

Matrices parse_perspective(const std::string& words) {
    return parse_matrices(words, 9, "9 numbers");
}

// torchvision writes -1 for 0.
std::int32_t parse_sampling_ratio(const std::string& word) {
    return std::max(parse_between(word, -1, std::numeric_limits<std::int32_t>::max()), 0);
}

ChannelOrder parse_channel_order(const std::string& words) {
    if (lower_case(words) == "rgb") {
        return {{0, 1, 2}, true};
    }
    if (lower_case(words) == "bgr") {
        return {{2, 1, 0}, true};
    }
    return {list_of(parse_index)(words), false};
}

std::vector<std::string> split_list(const std::string& words) {
    std::string plain = words;
    const auto is_bracket = [](char letter) { return std::strchr("[]()", letter) != nullptr; };
    std::replace_if(plain.begin(), plain.end(), is_bracket, ' ');
    std::vector<std::string> items;
    std::istringstream fields(plain + ",");
    for (std::string field; std::getline(fields, field, ',');) {
        const std::size_t before = items.size();
        std::istringstream parts(field);
        for (std::string part; parts >> part;) {
            items.push_back(part);
        }
        if (items.size() == before) {
            fail_usage("an item of the list is empty");
        }
    }
    return items;
}

}  // namespace clresample::cli
