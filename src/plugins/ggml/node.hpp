// A ggml node in the library's terms.
#pragma once

#include "common/plan_cache.hpp"

#include <ggml.h>

#include <array>

namespace clresample::ggml {

// What decides a node's plan: not its name, nor where its data is.
struct Node {
    enum class Kind { upscale, interpolate_3d, grid_sample };

    struct Layout {
        ggml_type type = GGML_TYPE_F32;
        std::array<int64_t, GGML_MAX_DIMS> ne{};
        std::array<size_t, GGML_MAX_DIMS> nb{};

        static Layout of(const ggml_tensor& tensor);
        // Throws for a type or lengths that the library refuses.
        static Layout dense(ggml_type type, const std::array<int64_t, GGML_MAX_DIMS>& ne);

        [[nodiscard]] Tensor tensor() const;
    };

    Kind kind = Kind::upscale;
    uint32_t mode = 0;  // a ggml_scale_mode and ggml_scale_flags
    clrs_padding padding = CLRS_PADDING_ZEROS;
    Layout source;
    Layout grid;
    Layout result;

    [[nodiscard]] uint32_t filter() const { return mode & 0xffU; }

    // Both throw what the library refuses the node with.
    void require_support(plugins::PlanCache& plans) const;
    [[nodiscard]] Plan plan(plugins::PlanCache& plans) const;
};

}  // namespace clresample::ggml
