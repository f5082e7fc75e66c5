#include "calls.hpp"
#include "from_c.h"

#include <array>
#include <set>
#include <tuple>

namespace {

template <size_t Position, class Function, class Arguments>
void expect_null_refused_at(Function function, Arguments arguments) {
    if constexpr (std::is_pointer_v<std::tuple_element_t<Position, Arguments>>) {
        CAPTURE(Position);
        std::get<Position>(arguments) = nullptr;
        std::apply(
            [&](auto... each) { expect_refused(support::invalid("NULL"), function, each...); },
            arguments);
    }
}

template <class Function, class Arguments, size_t... Positions>
void expect_nulls_refused_at(Function function, const Arguments& arguments,
                             std::index_sequence<Positions...>) {
    (expect_null_refused_at<Positions>(function, arguments), ...);
}

// Makes each pointer NULL in turn.
template <class Function, class... Arguments>
void expect_nulls_refused(const char* name, Function function, Arguments... arguments) {
    INFO(name);
    expect_nulls_refused_at(function, std::tuple(arguments...),
                            std::index_sequence_for<Arguments...>());
}

#define EXPECT_NULLS_REFUSED(function, ...) expect_nulls_refused(#function, function, __VA_ARGS__)

}  // namespace

TEST_CASE_METHOD(Calls, "a C99 program can resize") {
    clrs_error error{};
    CHECK(stretch_row_in_c(runtime, from.data(), to.data(), &error) == CLRS_OK);
    CHECK(to == std::vector<float>{0, 1, 3, 4});
}

TEST_CASE_METHOD(Calls, "every pointer that a call needs is checked") {
    const std::array<int64_t, 4> lengths{1, 1, 1, 1};
    const std::array<size_t, 4> strides{4, 4, 4, 4};
    const std::array<double, 2> scales{2, 2};
    std::array<int64_t, CLRS_MAX_RANK> shape{};
    clrs_extent extent{};
    clrs_plan* made = nullptr;
    const size_t size = sizeof(clrs_tensor);

    EXPECT_NULLS_REFUSED(clrs_tensor_init, &source, size, CLRS_F32, CLRS_LAYOUT_NCHW, 4,
                         lengths.data());
    EXPECT_NULLS_REFUSED(clrs_tensor_init_ggml, &source, size, CLRS_F32, lengths.data(),
                         strides.data());
    EXPECT_NULLS_REFUSED(clrs_tensor_extent, &source, &extent);
    EXPECT_NULLS_REFUSED(clrs_resize_init, &resize, sizeof resize, CLRS_LIKE_EXACT,
                         CLRS_MODE_LINEAR, 0U, CLRS_AXES_2D);
    EXPECT_NULLS_REFUSED(clrs_resize_to_sizes, &resize, &source, CLRS_AXES_2D, lengths.data(),
                         CLRS_FIT_STRETCH, shape.data());
    EXPECT_NULLS_REFUSED(clrs_resize_by_scales, &resize, &source, CLRS_AXES_2D, scales.data(),
                         shape.data());
    const clresample::Geometry geometry(CLRS_GEOMETRY_TORCHVISION, CLRS_FIT_CROP, 2, 2);
    EXPECT_NULLS_REFUSED(clrs_resize_to_geometry, &resize, &source, CLRS_AXES_2D, &geometry,
                         shape.data());
    EXPECT_NULLS_REFUSED(clrs_sample_init, &sample, sizeof sample, CLRS_LIKE_EXACT,
                         CLRS_MODE_LINEAR, CLRS_PADDING_ZEROS, 0U);
    EXPECT_NULLS_REFUSED(clrs_resize_supports, runtime, &resize, &source, &destination);
    EXPECT_NULLS_REFUSED(clrs_resize_plan, runtime, &resize, &source, &destination, &made);
    EXPECT_NULLS_REFUSED(clrs_sample_supports, runtime, &sample, &source, &grid, &destination);
    EXPECT_NULLS_REFUSED(clrs_sample_plan, runtime, &sample, &source, &grid, &destination, &made);
    EXPECT_NULLS_REFUSED(clrs_affine_grid_supports, runtime, &sample, &matrices, &grid);
    EXPECT_NULLS_REFUSED(clrs_affine_grid_plan, runtime, &sample, &matrices, &grid, &made);
    EXPECT_NULLS_REFUSED(clrs_enqueue, plan, queue, &bindings, 0U, nullptr, nullptr);
    EXPECT_NULLS_REFUSED(clrs_run, plan, &host);
    expect_refused(support::invalid("wait_list"), clrs_enqueue, plan, queue, &bindings, 1U, nullptr,
                   nullptr);
    CHECK(made == nullptr);
    CHECK(launch.wrote_nothing());
}

TEST_CASE("calls that cannot report take NULL quietly") {
    clrs_plan_release(nullptr);
    clrs_geometry_init(nullptr, sizeof(clrs_geometry), CLRS_GEOMETRY_TORCHVISION);
    clrs_bindings_init(nullptr, sizeof(clrs_bindings));
    clrs_host_bindings_init(nullptr, sizeof(clrs_host_bindings));
    CHECK(clrs_plan_scratch_bytes(nullptr) == 0);
    CHECK(clrs_plan_kernel_count(nullptr) == 0);
    CHECK(clrs_plan_kernel_name(nullptr, 0) == nullptr);
    CHECK(clrs_plan_kernel_options(nullptr, 0) == nullptr);
}

TEST_CASE_METHOD(Calls, "a call that succeeds leaves the error alone") {
    clrs_error error{77, 77, "as it was"};
    CHECK(clrs_enqueue(plan, queue, &bindings, 0, nullptr, nullptr, &error) == CLRS_OK);
    CHECK(error.status == 77);
    CHECK(std::string(error.message) == "as it was");
    support::expect_right(launch.outcome());
}

TEST_CASE_METHOD(Calls, "the C++ wrapper throws what the C call reports") {
    resize.filter[3] = 77;
    const clresample::Support support = support::runtime().supports(resize, source, destination);
    CHECK_FALSE(support);
    CHECK(support.status == CLRS_INVALID);
    CHECK_THROWS_WITH(support::runtime().plan(resize, source, destination), support.reason);
    CHECK_THROWS_WITH(resize.to_sizes(source, CLRS_AXES_2D, {4}), Mentions("each axis"));
}

TEST_CASE("the version is the header's, and each status has its own name") {
    CHECK(clrs_version() ==
          support::text({CLRS_VERSION_MAJOR, CLRS_VERSION_MINOR, CLRS_VERSION_PATCH}, "."));
    std::set<std::string> names;
    for (clrs_status status = CLRS_OK; status <= CLRS_NOT_READY + 1; ++status) {
        names.insert(clrs_status_name(status));
    }
    CHECK(names.size() == CLRS_NOT_READY + 2);
    CHECK(names.count(clrs_status_name(-1)) == 1);
}
