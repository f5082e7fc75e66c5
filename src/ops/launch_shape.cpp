#include "ops/launch_shape.hpp"

#include <array>
#include <sstream>

namespace clrs {
namespace {

struct Field {
    std::string_view name;
    int LaunchShape::*member;
    int greatest;
};

// Most promising first, for a tuner that runs out of time.
constexpr std::array<Field, 8> fields{{
    {"group", &LaunchShape::group, 1024},
    {"rows", &LaunchShape::rows, 16},
    {"elements", &LaunchShape::elements, 16},
    {"repeats", &LaunchShape::repeats, 1024},
    {"width", &LaunchShape::width, 4096},
    {"height", &LaunchShape::height, 4096},
    {"phases", &LaunchShape::phases, 2},
    {"registers", &LaunchShape::registers, 128},
}};

}  // namespace

std::string shape_text(const LaunchShape& shape) {
    std::string text;
    for (const Field& field : fields) {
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
        for (const Field& field : fields) {
            if (name == field.name && value >= 1 && value <= field.greatest) {
                shape.*field.member = value;
            }
        }
    }
    return shape;
}

std::vector<LaunchShape> neighbouring_shapes(const LaunchShape& shape) {
    std::vector<LaunchShape> shapes;
    for (const Field& field : fields) {
        for (const int value : {shape.*field.member / 2, shape.*field.member * 2}) {
            if (value >= 1 && value <= field.greatest) {
                shapes.push_back(shape);
                shapes.back().*field.member = value;
            }
        }
    }
    return shapes;
}

}  // namespace clrs
