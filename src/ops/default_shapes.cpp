#include "ops/launch_shape.hpp"

#include "common/failure.hpp"

#include <algorithm>

namespace clrs {
namespace {

struct Default {
    std::string_view words;  // all of them must be in the kind
    LaunchShape shape;       // in the order of its fields
};

struct Family {
    std::string_view vendor;  // part of the device's vendor string
    std::string_view name;    // part of its name
    std::vector<Default> defaults;
};

// The first family and the first row that match win.
const std::vector<Family>& families() {
    static const std::vector<Family> table{
        // Only CPUs run these kernels. Measured on PoCL, on an EPYC with AVX2.
        {"",
         "",
         {
             {"cpu_resize", {1, 1, 4, 1, 256, 1}},
             {"cpu_sample", {1, 1, 1, 16, 256, 16}},
         }},
        // The winners of sweeps over the benchmark's workloads and cliffs on an H100 and an H200.
        {"NVIDIA",
         "",
         {
             {"upscale narrow 4-byte", {128, 2, 2, 1, 32, 16, 1, 0, 32}},
             {"upscale narrow", {128, 4, 2, 1, 32, 16, 1, 0, 32}},
             {"upscale planar 4-byte", {128, 4, 2, 1, 32, 16, 1, 0, 32}},
             {"upscale image", {32, 4, 8, 4, 16, 16, 2}},
             {"upscale", {128, 8, 4, 1, 32, 16, 1, 0, 32}},
             {"interp image 4-tap", {128, 4, 7, 2, 16, 16, 2}},
             {"interp image", {64, 4, 4, 3, 16, 16, 2}},
             {"interp vector 3-d", {128, 4, 3, 4, 32, 16, 1, 96, 32}},
             {"interp 3-d", {128, 4, 3, 4, 32, 16, 1, 0, 32}},
             {"interp vector 4-tap", {128, 4, 5, 8, 32, 16, 1, 96, 32}},
             {"interp vector 2-byte", {128, 8, 3, 2, 32, 16, 1, 96, 32}},
             {"interp vector", {128, 4, 3, 2, 32, 16, 1, 96, 32}},
             {"interp planar down 4-byte 4-tap", {128, 1, 7, 2, 32, 16, 1, 0, 32}},
             {"interp planar down 4-tap", {128, 2, 7, 4, 32, 16, 1, 0, 32}},
             {"interp 4-byte 4-tap", {128, 2, 7, 2, 32, 16, 1, 0, 32}},
             {"interp interleaved 4-tap", {128, 4, 5, 8, 32, 32, 1, 80, 32}},
             {"interp 4-tap", {128, 4, 7, 4, 32, 32, 1, 0, 32}},
             {"interp short-vector", {128, 4, 7, 4, 32, 16, 1, 0, 32}},
             {"interp 1-byte", {128, 4, 4, 4, 32, 16, 1, 64, 32}},
             {"interp interleaved", {128, 4, 5, 2, 32, 16, 1, 64, 32}},
             {"interp down 2-byte", {128, 2, 7, 2, 32, 16, 1, 0, 32}},
             {"interp down", {128, 1, 7, 1, 32, 16, 1, 0, 32}},
             {"interp 2-byte", {128, 4, 5, 2, 32, 16, 1, 64, 32}},
             {"interp", {128, 4, 3, 1, 32, 8, 1, 64, 32}},
             {"convolve", {128, 4, 4, 1, 32, 4, 1, 96}},
             {"convolve_fixed steep", {64, 4, 8, 1, 32, 28, 1, 80}},
             {"convolve_fixed few-tiles", {128, 1, 8, 1, 32, 28, 2, 80}},
             {"convolve_fixed", {128, 2, 8, 1, 32, 28, 1, 80}},
             {"grid_patch 4-tap", {256, 2, 4, 32, 32, 8, 1, 128}},
             {"grid_patch many-channel", {256, 4, 4, 8, 32, 8, 1, 128}},
             {"grid_patch", {256, 2, 4, 16, 32, 8, 1, 80}},
             {"grid_sample image", {128, 8, 1, 8, 8, 16}},
             {"grid_sample staged", {256, 4, 2, 256, 32, 8, 1, 64}},
             {"grid_sample 1-channel 3-d", {128, 1, 1, 4, 32, 4, 1, 64, 32}},
             {"grid_sample 1-channel", {128, 1, 1, 4, 32, 4, 1, 0, 32}},
             {"grid_sample few-channel", {128, 4, 1, 4, 32, 4, 1, 48, 32}},
             {"grid_sample vector", {128, 8, 1, 4, 8, 4, 1, 0, 32}},
             {"grid_sample interleaved", {128, 5, 1, 4, 32, 4, 1, 0, 32}},
             {"grid_sample 4-tap", {128, 4, 1, 16, 32, 8, 1, 128}},
             {"grid_sample", {128, 4, 1, 4, 64, 4, 1, 64}},
         }},
        // Not measured on any device: small groups and few live values, for phones' sake.
        {"",
         "",
         {
             {"interp 4-tap", {64, 4, 6, 1, 16, 16}},
             {"convolve_fixed", {64, 2, 4, 1, 16, 32}},
             {"convolve", {128, 4, 4, 1, 16, 4}},
             {"grid_sample staged", {256, 4, 2, 64, 32, 8}},
             {"grid_patch", {256, 2, 4, 16, 32, 8}},
             {"grid_sample", {64, 4, 1, 4, 16, 4}},
             {"", {64, 4, 3, 1, 16, 16}},
         }},
    };
    return table;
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

LaunchShape default_shape(const Capabilities& device, std::string_view kind) {
    for (const Family& family : families()) {
        if (device.vendor.find(family.vendor) == std::string::npos ||
            device.name.find(family.name) == std::string::npos) {
            continue;
        }
        for (const Default& row : family.defaults) {
            if (has_words(kind, row.words)) {
                return row.shape;
            }
        }
    }
    fail(CLRS_INTERNAL_ERROR, "no launch shape for ", kind);
}

}  // namespace clrs
