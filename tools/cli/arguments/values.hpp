// Turns the text of one option into its value, or throws a UsageError that says what was expected.
#pragma once

#include "messages.hpp"
#include "options.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace clresample::cli {

double parse_number(const std::string& word);
double parse_finite_number(const std::string& word);
double parse_positive_number(const std::string& word);
std::int64_t parse_integer(const std::string& word);
int parse_count(const std::string& word);
int parse_quality(const std::string& word);
std::int64_t parse_length(const std::string& word);
std::string parse_text(const std::string& word);
Range parse_range(const std::string& word);

// WxH, returned in array order.
Shape parse_size(const std::string& word);

// Numbers, or the name of an .npy file.
Matrices parse_affine(const std::string& words);
Matrices parse_perspective(const std::string& words);

std::int32_t parse_sampling_ratio(const std::string& word);

// Indices, or rgb or bgr.
ChannelOrder parse_channel_order(const std::string& words);

// Items are parted by commas or spaces, and may be in brackets as Python prints them.
std::vector<std::string> split_list(const std::string& words);

template <class Parse>
auto list_of(Parse parse) {
    return [parse](const std::string& words) {
        std::vector<decltype(parse(words))> values;
        for (const std::string& word : split_list(words)) {
            values.push_back(parse(word));
        }
        return values;
    };
}

// A parser for a set of names. Case does not matter, and _ may stand for -.
template <class Value>
struct Choices {
    using Names = std::vector<std::pair<std::string, Value>>;
    Names names;
    Names aliases;

    [[nodiscard]] std::string listing() const {
        std::string joined;
        for (const auto& entry : names) {
            joined += (joined.empty() ? "" : "|") + entry.first;
        }
        return joined;
    }

    Value operator()(const std::string& word) const {
        std::string wanted = lower_case(word);
        std::replace(wanted.begin(), wanted.end(), '_', '-');
        for (const Names* list : {&names, &aliases}) {
            for (const auto& [name, value] : *list) {
                if (name == wanted) {
                    return value;
                }
            }
        }
        fail_usage("expected one of ", listing());
    }
};

Choices<clrs_framework> frameworks();
Choices<clrs_mode> resize_modes();
Choices<clrs_mode> sample_modes();
Choices<clrs_map> coordinate_maps();
Choices<clrs_rounding> roundings();
Choices<clrs_fit> fits();
Choices<clrs_geometry_rules> geometries();
Choices<clrs_padding> paddings();
Choices<clrs_pool> pools();
Choices<clrs_framework> box_frameworks();
Choices<clrs_storage> storages();
Choices<clrs_pixel_format> pixel_formats();
Choices<clrs_yuv_matrix> yuv_matrices();
Choices<bool> yuv_ranges();
Choices<clrs_yuv_arithmetic> yuv_arithmetics();
Choices<int> rotations();
Choices<clrs_tier> tiers();
Choices<clrs_compile> compile_limits();
Choices<clrs_type> types();
Choices<Layout> layouts();

}  // namespace clresample::cli
