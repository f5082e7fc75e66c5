#pragma once

#include "common/failure.hpp"
#include "sampling/resize_tables.hpp"
#include "support/catch.hpp"

#include <clresample/clresample.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace sampling_test {

using clresample::Resize;
using clresample::Shape;
using Kind = clrs::AxisTable::Kind;
using Indices = std::vector<int32_t>;
using Values = std::vector<double>;

// Tables depend on nothing but type and shape.
inline clrs_tensor tensor(const Shape& shape, clrs_type type = CLRS_F32) {
    clrs_tensor result{};
    result.struct_size = sizeof result;
    result.type = type;
    result.rank = static_cast<int32_t>(shape.size());
    std::copy(shape.begin(), shape.end(), result.shape);
    return result;
}

inline clrs::ResizeTables tables(const clrs_resize& resize, const Shape& from, const Shape& to,
                                 clrs_type type = CLRS_F32) {
    return clrs::build_resize_tables(
        clrs::check_resize(resize, tensor(from, type), tensor(to, type)));
}

// A preset for tensors of rank 1.
inline Resize line(clrs_framework like, clrs_mode mode, uint32_t flags = 0) {
    return Resize(like, mode, flags, 1);
}

inline Resize nearest(clrs_framework like, clrs_map map, clrs_rounding rounding) {
    Resize resize = line(like, CLRS_MODE_NEAREST);
    resize.map[0] = map;
    resize.rounding[0] = rounding;
    return resize;
}

inline Resize scaled(Resize resize, double scale) {
    resize.has_scale[0] = 1;
    resize.scale[0] = scale;
    return resize;
}

inline clrs::AxisTable table(const clrs_resize& resize, int64_t in, int64_t out) {
    return tables(resize, {in}, {out}).axes[0];
}

// What a floating-point table makes of the source 0, 1, 2, ...
inline Values ramp_through(const clrs::AxisTable& axis) {
    Values result;
    for (int32_t i = 0; i < axis.length; ++i) {
        double value = axis.kind == Kind::keep ? i : axis.first[i];
        for (int32_t k = 0; axis.kind == Kind::blend && k < axis.count[i]; ++k) {
            value += k * double{axis.weights[i * axis.taps + k]};
        }
        result.push_back(value);
    }
    return result;
}

inline void check_close(const Values& actual, const Values& expected, double tolerance = 1e-5) {
    CAPTURE(actual, expected);
    CHECK(std::equal(actual.begin(), actual.end(), expected.begin(), expected.end(),
                     [=](double a, double b) { return std::abs(a - b) <= tolerance; }));
}

template <class Call>
void check_refused(clrs_status status, const std::string& cause, const Call& call) {
    CAPTURE(cause);
    const auto check = [&](const auto& refusal) {
        CHECK(refusal.status() == status);
        CHECK_THAT(refusal.what(), Mentions(cause));
    };
    try {
        call();
        FAIL_CHECK("it was accepted");
    } catch (const clrs::Failure& failure) {
        check(failure);
    } catch (const clresample::Error& error) {
        check(error);
    }
}

}  // namespace sampling_test
