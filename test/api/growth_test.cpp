// Programs built against another release pass structs of other sizes.
#include "calls.hpp"

#include <array>
#include <cstring>

namespace {

// A struct as a later header might have it.
template <class Struct>
struct Newer {
    Struct known;
    uint64_t appended;
    uint64_t guard = 0;

    static constexpr size_t size = sizeof(Struct) + sizeof(uint64_t);
};

template <class Struct, class Initialise>
void expect_filled_to_its_size(const Initialise& initialise) {
    Newer<Struct> newer{{}, 77, 77};
    initialise(&newer.known, newer.size);
    CHECK(newer.known.struct_size == newer.size);
    CHECK(newer.appended == 0);
    CHECK(newer.guard == 77);

    // Told of a size that no release has had, it may refuse, but must not write past it.
    Struct shorter{};
    std::memset(&shorter, 0x77, sizeof shorter);
    initialise(&shorter, sizeof(size_t));
    const auto* bytes = reinterpret_cast<const unsigned char*>(&shorter);
    CHECK(std::count(bytes + sizeof(size_t), bytes + sizeof shorter, 0x77) ==
          sizeof shorter - sizeof(size_t));
}

// `use` passes the struct to the library and returns the status. `released` is its size in 0.1.0.
template <class Struct, class Use>
void expect_size_honoured(const Struct& good, size_t released, const Use& use) {
    Newer<Struct> newer{good, 0};
    const auto call = [&](clrs_error* error) { return use(&newer.known, error); };
    newer.known.struct_size = newer.size;
    CHECK(call(nullptr) == CLRS_OK);

    newer.appended = 1;
    support::expect_refusal({CLRS_UNSUPPORTED, {"does not know"}}, call);

    // What lies past an older caller's struct is not read.
    Struct older = good;
    older.struct_size = released;
    std::memset(reinterpret_cast<char*>(&older) + released, 0x77, sizeof older - released);
    CHECK(use(&older, nullptr) == CLRS_OK);

    for (const size_t size : {size_t{0}, released - 8, SIZE_MAX}) {
        newer.known.struct_size = size;
        support::expect_refusal(support::invalid("struct_size", std::to_string(size)), call);
    }
}

}  // namespace

TEST_CASE("an initialiser fills exactly the size that it is given") {
    const int64_t length = 5;
    expect_filled_to_its_size<clrs_tensor>([&](clrs_tensor* tensor, size_t size) {
        clrs_tensor_init(tensor, size, CLRS_F32, CLRS_LAYOUT_NCHW, 1, &length, nullptr);
    });
    expect_filled_to_its_size<clrs_resize>([](clrs_resize* resize, size_t size) {
        clrs_resize_init(resize, size, CLRS_LIKE_EXACT, CLRS_MODE_LINEAR, 0, CLRS_AXES_2D, nullptr);
    });
    expect_filled_to_its_size<clrs_sample>([](clrs_sample* sample, size_t size) {
        clrs_sample_init(sample, size, CLRS_LIKE_EXACT, CLRS_MODE_LINEAR, CLRS_PADDING_ZEROS, 0,
                         nullptr);
    });
    expect_filled_to_its_size<clrs_geometry>([](clrs_geometry* geometry, size_t size) {
        clrs_geometry_init(geometry, size, CLRS_GEOMETRY_TORCHVISION);
    });
    expect_filled_to_its_size<clrs_bindings>(clrs_bindings_init);
    expect_filled_to_its_size<clrs_host_bindings>(clrs_host_bindings_init);
    expect_filled_to_its_size<clrs_runtime_options>(clrs_runtime_options_init);
}

TEST_CASE_METHOD(Calls, "a newer struct works until it sets a field that is not known") {
    expect_size_honoured<clrs_tensor>(
        source, offsetof(clrs_tensor, image_format) + sizeof(cl_image_format),
        [&](const clrs_tensor* given, clrs_error* error) {
            return clrs_resize_supports(runtime, &resize, given, &destination, error);
        });
    expect_size_honoured<clrs_resize>(resize, offsetof(clrs_resize, deviation) + sizeof(void*),
                                      [&](const clrs_resize* given, clrs_error* error) {
                                          return clrs_resize_supports(runtime, given, &source,
                                                                      &destination, error);
                                      });
    expect_size_honoured<clrs_sample>(sample, offsetof(clrs_sample, reserved) + sizeof(int32_t),
                                      [&](const clrs_sample* given, clrs_error* error) {
                                          return clrs_sample_supports(runtime, given, &source,
                                                                      &grid, &destination, error);
                                      });
    expect_size_honoured<clrs_bindings>(
        bindings, offsetof(clrs_bindings, scratch) + sizeof(clrs_memory),
        [&](const clrs_bindings* given, clrs_error* error) {
            return clrs_enqueue(plan, queue, given, 0, nullptr, nullptr, error);
        });
    expect_size_honoured<clrs_host_bindings>(
        host, offsetof(clrs_host_bindings, coordinates_offset) + sizeof(size_t),
        [&](const clrs_host_bindings* given, clrs_error* error) {
            return clrs_run(plan, given, error);
        });
    support::expect_right(launch.outcome());
}

TEST_CASE_METHOD(Calls, "working out a shape keeps a newer struct's size") {
    Newer<clrs_resize> newer{resize, 0, 77};
    newer.known.struct_size = newer.size;
    const std::array<double, 2> scales{2, 2};
    std::array<int64_t, CLRS_MAX_RANK> shape{0, 0, 0, 0, 77};
    CHECK(clrs_resize_by_scales(&newer.known, &source, CLRS_AXES_2D, scales.data(), shape.data(),
                                nullptr) == CLRS_OK);
    CHECK(newer.known.struct_size == newer.size);
    CHECK(newer.guard == 77);
    CHECK(shape == std::array<int64_t, CLRS_MAX_RANK>{1, 1, 2, 4, 77});
}

TEST_CASE_METHOD(Calls, "planning keeps none of the caller's memory") {
    std::vector<float> mean{10};
    resize.channel_count = 1;
    resize.mean = mean.data();
    const clresample::Plan copied = support::runtime().plan(resize, source, destination);
    mean[0] = 1000;
    source.strides[3] = 4000;
    copied.run(host);
    CHECK(to == std::vector<float>{-10, -9, -7, -6});
}
