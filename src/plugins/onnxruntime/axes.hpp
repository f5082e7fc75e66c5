#pragma once

#include "host.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace clresample::ort {

// Resize's `axes`, which may be negative and in any order. The library takes them lowest first.
struct Axes {
    Axes(Shape named, size_t rank) {
        require(rank >= 1 && rank <= CLRS_MAX_RANK, "the input has rank " + std::to_string(rank) +
                                                        ": it must be 1 to " +
                                                        std::to_string(CLRS_MAX_RANK));
        if (named.empty()) {
            named.resize(rank);
            std::iota(named.begin(), named.end(), 0);
        }
        for (int axis = 0; axis < static_cast<int>(rank); ++axis) {
            const auto place = std::find_if(named.begin(), named.end(), [&](int64_t name) {
                return name == axis || name == axis - static_cast<int64_t>(rank);
            });
            if (place != named.end()) {
                mask |= 1U << axis;
                places.emplace_back(axis, place - named.begin());
            }
        }
        require(places.size() == named.size(),
                "axes must name different axes of an input of rank " + std::to_string(rank));
    }

    template <class Value>
    std::vector<Value> lowest_first(const std::vector<Value>& values, const char* name) const {
        require(values.size() == places.size(), std::string(name) + " has " +
                                                    std::to_string(values.size()) + " values for " +
                                                    std::to_string(places.size()) + " axes");
        std::vector<Value> sorted;
        sorted.reserve(places.size());
        for (const auto& [axis, place] : places) {
            sorted.push_back(values[place]);
        }
        return sorted;
    }

    uint32_t mask = 0;
    std::vector<std::pair<int, size_t>> places;  // each axis, and its place in roi, scales or sizes
};

}  // namespace clresample::ort
