// The preprocessors are Python, so the order of float64 operations here decides the last pixel, and
// std::rint stands for Python's round, which takes ties to even.
#include "sampling/geometry.hpp"

#include "common/failure.hpp"
#include "sampling/field_checks.hpp"
#include "sampling/limits.hpp"

#include <algorithm>
#include <cmath>

namespace clrs {
namespace {

// Sides before they are known to be within the limits.
using Lengths = std::array<double, 2>;

template <class Function>
Lengths each(const Function& length_of) {
    return {length_of(0), length_of(1)};
}

Lengths as_lengths(Sides sides) {
    return each([&](int k) { return static_cast<double>(sides[k]); });
}

Lengths wanted_size(const clrs_geometry& geometry) {
    return as_lengths({geometry.height, geometry.width});
}

Lengths ratios_to(Lengths wanted, Lengths picture) {
    return each([&](int k) { return wanted[k] / picture[k]; });
}

// Side `exact` gets `length`, and the other keeps the aspect ratio, rounded down.
Lengths with_side(Lengths picture, int exact, double length) {
    return each([&](int k) { return std::floor(length * picture[k] / picture[exact]); });
}

Lengths torchvision_edges(Lengths picture, int shorter, double shortest, double longest) {
    const Lengths resized = with_side(picture, shorter, shortest);
    const int longer = 1 - shorter;
    return longest > 0 && resized[longer] > longest ? with_side(resized, longer, longest) : resized;
}

Lengths transformers_edges(Lengths picture, int shorter, double shortest, double longest) {
    const int longer = 1 - shorter;
    const bool capped = longest > 0 && picture[longer] / picture[shorter] * shortest > longest;
    const double unrounded = capped ? longest * picture[shorter] / picture[longer] : shortest;
    if (std::rint(unrounded) == picture[shorter]) {
        return picture;  // even if its longer side is then over the cap
    }
    Lengths resized = with_side(picture, shorter, unrounded);
    resized[shorter] = std::rint(unrounded);
    return resized;
}

Lengths by_edges(const clrs_geometry& geometry, Lengths picture) {
    const auto rule =
        geometry.rules == CLRS_GEOMETRY_TRANSFORMERS ? transformers_edges : torchvision_edges;
    return rule(picture, picture[1] < picture[0] ? 1 : 0,
                static_cast<double>(geometry.shortest_edge),
                static_cast<double>(geometry.longest_edge));
}

Lengths covering(Lengths wanted, Lengths picture) {
    const int exact = wanted[0] * picture[1] >= wanted[1] * picture[0] ? 0 : 1;
    return with_side(picture, exact, wanted[exact]);
}

Lengths inside(clrs_geometry_rules rules, Lengths wanted, Lengths picture) {
    if (rules == CLRS_GEOMETRY_TORCHVISION) {
        const int exact = wanted[0] * picture[1] <= wanted[1] * picture[0] ? 0 : 1;
        return with_side(picture, exact, wanted[exact]);
    }
    const Lengths ratios = ratios_to(wanted, picture);
    const double ratio = std::min(ratios[0], ratios[1]);
    return each([&](int k) {
        return rules == CLRS_GEOMETRY_TRANSFORMERS ? std::floor(picture[k] * ratio)
                                                   : std::max(std::rint(picture[k] * ratio), 1.0);
    });
}

double multiple_of(const clrs_geometry& geometry) {
    return static_cast<double>(std::max<int64_t>(geometry.multiple, 1));
}

// DPT's rule.
Lengths nearest_multiples(const clrs_geometry& geometry, Lengths picture) {
    Lengths ratios = ratios_to(wanted_size(geometry), picture);
    if (geometry.fit == CLRS_FIT_LEAST_CHANGE) {
        ratios.fill(std::abs(1 - ratios[1]) < std::abs(1 - ratios[0]) ? ratios[1] : ratios[0]);
    }
    const double unit = multiple_of(geometry);
    return each([&](int k) { return std::rint(ratios[k] * picture[k] / unit) * unit; });
}

// Qwen-VL's rule.
Lengths within_budget(const clrs_geometry& geometry, Lengths picture) {
    const double unit = multiple_of(geometry);
    const auto least = static_cast<double>(geometry.min_pixels);
    const auto most = static_cast<double>(geometry.max_pixels);
    const Lengths nearest = each([&](int k) { return std::rint(picture[k] / unit) * unit; });
    if (most > 0 && nearest[0] * nearest[1] > most) {
        const double shrink = std::sqrt(picture[0] * picture[1] / most);
        return each(
            [&](int k) { return std::max(std::floor(picture[k] / shrink / unit), 1.0) * unit; });
    }
    if (nearest[0] * nearest[1] < least) {
        const double growth = std::sqrt(least / (picture[0] * picture[1]));
        return each([&](int k) { return std::ceil(picture[k] * growth / unit) * unit; });
    }
    return nearest;
}

Lengths resized_lengths(const clrs_geometry& geometry, Lengths picture) {
    if (geometry.shortest_edge > 0) {
        return by_edges(geometry, picture);
    }
    if (geometry.height == 0) {
        return within_budget(geometry, picture);
    }
    switch (geometry.fit) {
        case CLRS_FIT_CROP:
        case CLRS_FIT_NOT_SMALLER:
            return covering(wanted_size(geometry), picture);
        case CLRS_FIT_LETTERBOX:
        case CLRS_FIT_NOT_LARGER:
            return inside(geometry.rules, wanted_size(geometry), picture);
        default:
            return nearest_multiples(geometry, picture);
    }
}

// Where a picture starts in a frame that is `spare` pixels longer, or shorter if that is negative.
int64_t start_in_frame(const clrs_geometry& geometry, int64_t spare, clrs_framework arithmetic) {
    if (geometry.rules != CLRS_GEOMETRY_TRANSFORMERS) {
        return spare < 0 ? std::llrint(static_cast<double>(spare) / 2) : spare / 2;
    }
    if (geometry.fit == CLRS_FIT_LETTERBOX) {
        return 0;
    }
    // Its Pillow backend pads the odd pixel before the picture, and its torchvision one after.
    return spare > 0 && arithmetic != CLRS_LIKE_TORCH ? (spare + 1) / 2 : spare / 2;
}

void check_ranges(const clrs_geometry& geometry) {
    require(
        geometry.rules >= CLRS_GEOMETRY_TORCHVISION && geometry.rules <= CLRS_GEOMETRY_ULTRALYTICS,
        "geometry.rules is ", geometry.rules, ", which is no clrs_geometry_rules");
    check_enum({"geometry.fit"}, geometry.fit, CLRS_FIT_LEAST_CHANGE, "clrs_fit");
    const auto check = [](const char* name, int64_t value, int64_t limit) {
        require(value >= 0, name, " is ", value, ": it cannot be negative");
        if (value > limit) {
            fail(CLRS_OVER_LIMIT, name, " is ", value, ": the limit is ", limit);
        }
    };
    check("geometry.height", geometry.height, longest_resized_axis);
    check("geometry.width", geometry.width, longest_resized_axis);
    check("geometry.shortest_edge", geometry.shortest_edge, longest_resized_axis);
    check("geometry.longest_edge", geometry.longest_edge, longest_resized_axis);
    check("geometry.multiple", geometry.multiple, longest_resized_axis);
    check("geometry.min_pixels", geometry.min_pixels, longest_resized_axis * longest_resized_axis);
    check("geometry.max_pixels", geometry.max_pixels, longest_resized_axis * longest_resized_axis);
}

void check_combination(const clrs_geometry& geometry) {
    const bool sized = geometry.height > 0;
    const bool edged = geometry.shortest_edge > 0;
    const bool budgeted = geometry.min_pixels > 0 || geometry.max_pixels > 0;
    require(sized == (geometry.width > 0), "geometry.height is ", geometry.height,
            " and geometry.width is ", geometry.width, ": give both or neither");
    require(sized || edged || budgeted || geometry.multiple > 0,
            "geometry has no size, shortest edge, multiple or bound on pixels");
    require(sized || geometry.fit == CLRS_FIT_STRETCH, "geometry.fit is ", geometry.fit,
            ", which needs geometry.height and geometry.width");
    require(!edged || !sized || geometry.fit == CLRS_FIT_CROP,
            "after geometry.shortest_edge a size can only crop, but geometry.fit is ",
            geometry.fit);
    require(geometry.longest_edge == 0 || edged, "geometry.longest_edge needs a shortest edge: ",
            "for a longest edge alone, give a square size and CLRS_FIT_NOT_LARGER");
    require(geometry.longest_edge == 0 || geometry.longest_edge >= geometry.shortest_edge,
            "the longest edge, ", geometry.longest_edge, ", is less than the shortest, ",
            geometry.shortest_edge);
    require(!budgeted || (!sized && !edged),
            "geometry.min_pixels and geometry.max_pixels go with no size and no edge");
    require(geometry.max_pixels == 0 || geometry.min_pixels <= geometry.max_pixels,
            "the most pixels, ", geometry.max_pixels, ", are fewer than the least, ",
            geometry.min_pixels);

    const bool transformers = geometry.rules == CLRS_GEOMETRY_TRANSFORMERS;
    if (!transformers && (budgeted || geometry.fit == CLRS_FIT_LEAST_CHANGE)) {
        fail(CLRS_UNSUPPORTED, "only transformers' geometry has ",
             budgeted ? "bounds on pixels" : "the fit of least change");
    }
    const bool rounds = transformers && !edged &&
                        (geometry.fit == CLRS_FIT_STRETCH || geometry.fit == CLRS_FIT_LEAST_CHANGE);
    const bool trims =
        geometry.rules == CLRS_GEOMETRY_ULTRALYTICS && geometry.fit == CLRS_FIT_LETTERBOX;
    if (geometry.multiple > 0 && !rounds && !trims) {
        fail(CLRS_UNSUPPORTED, "a multiple, here ", geometry.multiple, ", goes only with ",
             "Ultralytics' letterbox, or with transformers' stretch, least change or bounds on ",
             "pixels");
    }
}

}  // namespace

Framing frame_picture(const clrs_geometry& geometry, Sides picture, clrs_framework arithmetic) {
    check_ranges(geometry);
    check_combination(geometry);
    require(picture[0] > 0 && picture[1] > 0, "a picture of height ", picture[0], " and width ",
            picture[1], " has no aspect ratio to keep");
    const Lengths lengths = resized_lengths(geometry, as_lengths(picture));
    const Sides resized{std::llrint(lengths[0]), std::llrint(lengths[1])};
    require(resized[0] > 0 && resized[1] > 0, "the geometry takes a picture of height ", picture[0],
            " and width ", picture[1], " to ", resized[0], " by ", resized[1],
            ", which leaves nothing");
    if (geometry.fit != CLRS_FIT_CROP && geometry.fit != CLRS_FIT_LETTERBOX) {
        return {resized, resized};
    }
    Framing framing{resized, {geometry.height, geometry.width}};
    for (size_t k = 0; k < resized.size(); ++k) {
        int64_t spare = framing.shape[k] - resized[k];
        if (geometry.multiple > 0) {
            spare %= geometry.multiple;
        }
        framing.shape[k] = resized[k] + spare;
        framing.start[k] = start_in_frame(geometry, spare, arithmetic);
    }
    return framing;
}

}  // namespace clrs
