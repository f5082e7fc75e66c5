// The presets that the library has, found by asking it for every framework, mode and flag.
#pragma once

#include <clresample/clresample.hpp>

#include <vector>

namespace cases {

struct Preset {
    clrs_framework like;
    clrs_mode mode;
    uint32_t flags = 0;

    [[nodiscard]] clresample::Resize resize() const {
        return clresample::Resize(like, mode, flags);
    }
    [[nodiscard]] clresample::Sample sample(clrs_padding padding) const {
        return clresample::Sample(like, mode, padding, flags);
    }
    bool operator==(const Preset& other) const {
        return like == other.like && mode == other.mode && flags == other.flags;
    }
};

// It asks far past today's values, so that a new framework, mode or flag is found too.
template <class Initialise>
std::vector<Preset> presets_accepted_by(const Initialise& initialise) {
    std::vector<Preset> presets;
    for (clrs_framework like = 0; like < 16; ++like) {
        for (clrs_mode mode = CLRS_MODE_NEAREST; mode < CLRS_MODE_NEAREST + 16; ++mode) {
            for (uint32_t flags = 0; flags < 8; ++flags) {
                if (initialise(like, mode, flags) == CLRS_OK) {
                    presets.push_back({like, mode, flags});
                }
            }
        }
    }
    return presets;
}

inline std::vector<Preset> resize_presets() {
    return presets_accepted_by([](clrs_framework like, clrs_mode mode, uint32_t flags) {
        clrs_resize resize;
        return clrs_resize_init(&resize, sizeof resize, like, mode, flags, CLRS_AXES_2D, nullptr);
    });
}

inline std::vector<Preset> sample_presets() {
    return presets_accepted_by([](clrs_framework like, clrs_mode mode, uint32_t flags) {
        clrs_sample sample;
        return clrs_sample_init(&sample, sizeof sample, like, mode, CLRS_PADDING_ZEROS, flags,
                                nullptr);
    });
}

}  // namespace cases
