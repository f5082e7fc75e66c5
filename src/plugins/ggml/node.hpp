// A ggml node in the library's terms.
#pragma once

#include <ggml.h>
#include <clresample/clresample.hpp>

#include <array>

namespace clresample::ggml {

// What the library needs of a tensor that ggml has yet to make. Throws for a type or lengths that
// the library refuses.
ggml_tensor dense_tensor(ggml_type type, const std::array<int64_t, GGML_MAX_DIMS>& ne);

// The tensors are copies, so that a custom node can be checked before it exists.
struct Node {
    enum class Kind { upscale, interpolate_3d, grid_sample };

    Kind kind = Kind::upscale;
    uint32_t mode = 0;  // a ggml_scale_mode and ggml_scale_flags
    clrs_padding padding = CLRS_PADDING_ZEROS;
    ggml_tensor source{};
    ggml_tensor grid{};  // empty unless it is a grid sample
    ggml_tensor result{};

    [[nodiscard]] uint32_t filter() const { return mode & 0xffU; }

    // Both throw what the library refuses the node with.
    void require_support(const Runtime& runtime) const;
    void run(const Runtime& runtime, clrs_compile compile) const;
};

}  // namespace clresample::ggml
