#include "ops/launch/shape.hpp"

#include "common/failure.hpp"

#include <algorithm>
#include <array>
#include <sstream>

namespace clrs {
namespace {

struct ShapeField {
    std::string_view name;
    int LaunchShape::*member;
    int greatest;
    int least = 1;

    [[nodiscard]] bool allows(int value) const { return value >= least && value <= greatest; }
};

// 0 leaves the choice to the compiler. Too few values matter to climb from one to the next.
constexpr std::array<int, 4> register_budgets{64, 0, 96, 128};

constexpr int first_prefetch = 32;
constexpr int first_patch = 128;

// Most promising first, for a tuner that runs out of time.
constexpr std::array<ShapeField, 13> fields{{
    {"group", &LaunchShape::group, 1024},
    {"rows", &LaunchShape::rows, 16},
    {"elements", &LaunchShape::elements, 16},
    {"repeats", &LaunchShape::repeats, 1024},
    {"width", &LaunchShape::width, 4096},
    {"height", &LaunchShape::height, 4096},
    {"phases", &LaunchShape::phases, 2},
    {"registers", &LaunchShape::registers, 128, 0},
    {"prefetch", &LaunchShape::prefetch, 1024, 0},
    {"ptx", &LaunchShape::ptx, 1, 0},
    {"plain", &LaunchShape::plain, 1, 0},
    {"run", &LaunchShape::run, 16},
    {"patch", &LaunchShape::patch, 1024, 0},
}};

std::vector<int> steps_from(const ShapeField& field, int value) {
    if (field.member == &LaunchShape::plain) {
        return {};  // the tiers have a race of their own
    }
    if (field.member == &LaunchShape::registers) {
        return {register_budgets.begin(), register_budgets.end()};
    }
    if (field.member == &LaunchShape::run) {
        return {1, 2, field.greatest};
    }
    if (field.member == &LaunchShape::prefetch || field.member == &LaunchShape::patch) {
        const int first = field.member == &LaunchShape::patch ? first_patch : first_prefetch;
        return value == 0 ? std::vector{first} : std::vector{0, value / 2, value * 2};
    }
    return {value / 2, value * 2};
}

std::string_view take_word(std::string_view& words) {
    const std::string_view word = words.substr(0, words.find(' '));
    words.remove_prefix(std::min(word.size() + 1, words.size()));
    return word;
}

bool has_word(std::string_view words, std::string_view word) {
    while (!words.empty()) {
        if (take_word(words) == word) {
            return true;
        }
    }
    return false;
}

bool has_words(std::string_view kind, std::string_view words) {
    while (!words.empty()) {
        if (!has_word(kind, take_word(words))) {
            return false;
        }
    }
    return true;
}

}  // namespace

LaunchShape built_in_shape(const BuiltInShapes& shapes, const Capabilities& device,
                           std::string_view kind) {
    for (const auto& [words, from] : shapes) {
        if ((from.provenance != Provenance::h100_sweep || device.is_nvidia()) &&
            has_words(kind, words)) {
            return from.shape;
        }
    }
    fail(CLRS_INTERNAL_ERROR, "no launch shape for ", kind);
}

std::string shape_text(const LaunchShape& shape) {
    std::string text;
    for (const ShapeField& field : fields) {
        text.append(text.empty() ? "" : " ").append(field.name);
        text.append("=").append(std::to_string(shape.*field.member));
    }
    return text;
}

LaunchShape amend_shape(LaunchShape shape, const std::string& text) {
    std::istringstream words(text);
    std::string name;
    int value = 0;
    while (std::getline(words >> std::ws, name, '=') && words >> value) {
        for (const ShapeField& field : fields) {
            if (name == field.name && field.allows(value)) {
                shape.*field.member = value;
            }
        }
    }
    return shape;
}

std::vector<LaunchShape> neighbouring_shapes(const LaunchShape& shape) {
    std::vector<LaunchShape> shapes;
    for (const ShapeField& field : fields) {
        for (const int value : steps_from(field, shape.*field.member)) {
            if (value != shape.*field.member && field.allows(value)) {
                shapes.push_back(shape);
                shapes.back().*field.member = value;
            }
        }
    }
    return shapes;
}

}  // namespace clrs
