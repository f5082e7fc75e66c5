#include "bench/inputs.hpp"

#include "reference/frames.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

namespace clresample::bench {
namespace {

// A prime, so that no two rows, planes or batch items of a usual size hold the same values.
constexpr std::size_t source_period = 65521;

// Random coordinates differ from one batch item to the next until there are this many.
constexpr std::int64_t distinct_coordinates = 1 << 20;

const double turn_cosine = std::cos(10 * M_PI / 180);
const double turn_sine = std::sin(10 * M_PI / 180);

// x first.
using Point = std::array<double, 3>;

// Source coordinates in pixels and in a grid's -1 to 1, along an axis of `length`.
double to_pixels(double normalized, std::int64_t length, bool corners) {
    return corners ? (normalized + 1) * (length - 1) / 2 : ((normalized + 1) * length - 1) / 2;
}

double to_normalized(double pixels, std::int64_t length, bool corners) {
    if (corners) {
        return length == 1 ? 0 : 2 * pixels / (length - 1) - 1;
    }
    return (2 * pixels + 1) / length - 1;
}

std::vector<float> rotation_matrix(std::size_t dimensions) {
    const auto cosine = static_cast<float>(turn_cosine);
    const auto sine = static_cast<float>(turn_sine);
    if (dimensions == 2) {
        return {cosine, -sine, 0, sine, cosine, 0};
    }
    return {cosine, -sine, 0, 0, sine, cosine, 0, 0, 0, 0, 1, 0};
}

// The rotation, with the bottom a tenth smaller and the top a tenth larger.
std::vector<float> perspective_matrix(const Workload& workload) {
    std::array<double, 8> corners{-1, -1, 1, -1, 1, 1, -1, 1};
    for (std::size_t k = 0; k < corners.size(); k += 2) {
        const double x = corners[k];
        const double y = corners[k + 1];
        const double w = 1 + y / 10;
        corners[k] = ((turn_cosine * x - turn_sine * y) / w + 1) * workload.input[3] / 2;
        corners[k + 1] = ((turn_sine * x + turn_cosine * y) / w + 1) * workload.input[2] / 2;
    }
    const auto matrix = matrix_from_corners(corners, workload.output[1], workload.output[0]);
    return {matrix.begin(), matrix.end()};
}

// Centre, width, height and angle. Multiples of irrational numbers spread evenly, and the peers'
// scripts get the same ones.
std::array<double, 5> region(const Workload& workload, std::int64_t number) {
    const auto spread = [&](double prime) { return std::fmod((number + 1) * std::sqrt(prime), 1); };
    const double longest = std::min(workload.input[2], workload.input[3]) /
                           (workload.operation == Operation::crops ? 2.0 : 4.0);
    const double width = longest * (1 + 7 * spread(2)) / 8;
    const double height = longest * (1 + 7 * spread(3)) / 8;
    return {width / 2 + (workload.input[3] - width) * spread(5),
            height / 2 + (workload.input[2] - height) * spread(7), width, height,
            2 * M_PI * spread(11)};
}

std::vector<float> regions(const Workload& workload) {
    std::vector<float> values;
    for (std::int64_t k = 0; k < std::min(workload.regions, distinct_coordinates); ++k) {
        const std::array<double, 5> box = region(workload, k);
        if (workload.operation == Operation::crops) {
            const auto matrix =
                matrix_from_rotated_box(box, workload.output[1], workload.output[0]);
            values.insert(values.end(), matrix.begin(), matrix.end());
            continue;
        }
        const auto [x, y, width, height, angle] = box;
        for (const double value : {static_cast<double>(k % workload.input[0]), x - width / 2,
                                   y - height / 2, x + width / 2, y + height / 2}) {
            values.push_back(static_cast<float>(value));
        }
    }
    return values;
}

// Writes a grid or a flow field, one batch item after another.
class FieldWriter {
public:
    explicit FieldWriter(const Workload& workload)
        : workload_(workload), corners_((workload.flags & CLRS_ALIGN_CORNERS) != 0) {
        std::copy(workload.output.rbegin(), workload.output.rend(), outputs_.begin());
        std::copy(workload.input.rbegin(), workload.input.rend() - 2, inputs_.begin());
    }

    void append_item(std::vector<float>& field) {
        const Point centre = random_point();
        Point pixel;
        for (pixel[2] = 0; pixel[2] < outputs_[2]; ++pixel[2]) {
            for (pixel[1] = 0; pixel[1] < outputs_[1]; ++pixel[1]) {
                for (pixel[0] = 0; pixel[0] < outputs_[0]; ++pixel[0]) {
                    append_point(pixel, target(pixel, centre), field);
                }
            }
        }
    }

private:
    Point random_point() { return {uniform_(random_), uniform_(random_), uniform_(random_)}; }

    Point target(const Point& pixel, const Point& centre) {
        if (workload_.pattern == Pattern::random) {
            return random_point();
        }
        Point point;
        if (workload_.pattern == Pattern::window) {
            for (std::size_t k = 0; k < point.size(); ++k) {
                const double from_centre = pixel[k] - (outputs_[k] - 1) / 2.0;
                point[k] = to_normalized(to_pixels(centre[k], inputs_[k], corners_) + from_centre,
                                         inputs_[k], corners_);
            }
            return point;
        }
        for (std::size_t k = 0; k < point.size(); ++k) {
            point[k] = to_normalized(pixel[k], outputs_[k], corners_);
        }
        return {turn_cosine * point[0] - turn_sine * point[1],
                turn_sine * point[0] + turn_cosine * point[1], point[2]};
    }

    void append_point(const Point& pixel, const Point& point, std::vector<float>& field) const {
        for (std::size_t k = 0; k < workload_.output.size(); ++k) {
            field.push_back(workload_.operation == Operation::flow
                                ? to_pixels(point[k], inputs_[k], corners_) - pixel[k]
                                : point[k]);
        }
    }

    const Workload& workload_;
    bool corners_;
    std::array<std::int64_t, 3> inputs_{1, 1, 1}, outputs_{1, 1, 1};
    std::mt19937 random_;
    std::uniform_real_distribution<float> uniform_{-1, 1};
};

std::vector<float> make_coordinates(const Workload& workload) {
    const auto tensor = coordinates_tensor(workload);
    if (!tensor) {
        return {};
    }
    if (workload.operation == Operation::affine) {
        return rotation_matrix(workload.output.size());
    }
    if (workload.operation == Operation::perspective) {
        return perspective_matrix(workload);
    }
    if (workload.has_regions()) {
        return regions(workload);
    }
    const std::int64_t item_size = element_count(*tensor) / workload.input[0];
    const std::int64_t items =
        workload.pattern == Pattern::smooth
            ? 1
            : std::min(workload.input[0], distinct_coordinates / item_size + 1);
    std::vector<float> field;
    field.reserve(items * item_size);
    FieldWriter writer(workload);
    for (std::int64_t item = 0; item < items; ++item) {
        writer.append_item(field);
    }
    return field;
}

}  // namespace

Inputs::Inputs(const Workload& workload)
    : source_(source_tensor(workload)),
      rotation_(workload.rotation),
      source_addressing_(source_),
      source_block_(random_elements(workload.source_type, source_period)),
      source_values_(decode(workload.source_type, source_block_)),
      coordinates_shape_(shape_of(coordinates_tensor(workload).value_or(source_))),
      coordinates_(make_coordinates(workload)) {}

reference::LazyArray Inputs::coordinates() const {
    return {coordinates_shape_, [this](const Index& index) {
                const std::int64_t position = reference::position(coordinates_shape_, index);
                return coordinates_[position % coordinates_.size()];
            }};
}

Index Inputs::stored_index(Index index) const {
    const std::size_t x = index.size() - 1;
    if (rotation_ % 180 != 0) {
        std::swap(index[x], index[x - 1]);
    }
    if (rotation_ == 90 || rotation_ == 180) {
        index[x - 1] = source_.shape[x - 1] - 1 - index[x - 1];
    }
    if (rotation_ >= 180) {
        index[x] = source_.shape[x] - 1 - index[x];
    }
    return index;
}

double Inputs::source(Index index) const {
    const auto stored = [&](std::int64_t position) {
        return source_values_[position % source_values_.size()];
    };
    index = stored_index(std::move(index));
    if (source_.pixel_format == CLRS_PIXELS_NONE) {
        return stored(source_addressing_.position(index));
    }
    const auto sample = [&](int plane) {
        const std::int64_t byte =
            reference::sample_position(source_, plane, index[0], index[2], index[3]);
        return static_cast<int>(
            stored(byte / static_cast<std::int64_t>(clrs_type_size(source_.type))));
    };
    return std::rint(reference::rgb_of(source_, sample(0), sample(1), sample(2)).at(index[1]));
}

}  // namespace clresample::bench
