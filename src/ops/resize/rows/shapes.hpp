// The built-in launch shapes of upscale and interp.
#pragma once

#include "ops/launch/shape.hpp"

namespace clrs {

inline constexpr auto rows_on_nvidia =
    ShapeFrom{Provenance::h100_sweep}.group(128).elements(4).width(32).height(16).prefetch(32);
inline constexpr auto image_on_nvidia = rows_on_nvidia.width(16).phases(2);
inline constexpr auto folded_on_nvidia = rows_on_nvidia.elements(2).rows(4).registers(64);
inline constexpr auto wide_on_nvidia = rows_on_nvidia.elements(2).rows(9).registers(64);

inline const BuiltInShapes rows_shapes{
    {"upscale folded 4-byte", rows_on_nvidia.rows(4)},
    {"upscale folded 1-byte", rows_on_nvidia.rows(8).repeats(4).width(64).patch(128)},
    {"upscale folded", rows_on_nvidia.rows(8).repeats(2)},
    {"upscale narrow 4-byte", rows_on_nvidia.elements(2).rows(2)},
    {"upscale narrow", rows_on_nvidia.rows(2)},
    {"upscale planar down", rows_on_nvidia.elements(6).rows(3).repeats(2)},
    {"upscale planar 4-byte", rows_on_nvidia.rows(2)},
    {"upscale planar 1-byte", rows_on_nvidia.elements(12).rows(4)},
    {"upscale planar widening", rows_on_nvidia.rows(4).repeats(2)},
    {"upscale planar ragged", rows_on_nvidia.elements(12).rows(8)},
    {"upscale image stacked", rows_on_nvidia.rows(4).registers(64)},
    {"upscale image widening", image_on_nvidia.group(32).rows(8).repeats(2)},
    {"upscale image patched", image_on_nvidia.rows(8).repeats(2).width(32).patch(96)},
    {"upscale image", image_on_nvidia.group(32).rows(8).repeats(4)},
    {"upscale vector 4-byte", rows_on_nvidia.elements(8).rows(2).registers(96)},
    {"upscale", rows_on_nvidia.elements(8).rows(4)},

    {"folded 4-tap 2-byte up", folded_on_nvidia.repeats(16).width(128).patch(128)},
    {"folded 4-tap down", folded_on_nvidia.repeats(3).prefetch(0)},
    {"folded 4-tap", folded_on_nvidia.repeats(4)},
    {"folded", folded_on_nvidia.elements(1).repeats(3)},

    {"interp image down widening", rows_on_nvidia.group(64).rows(5).repeats(2).width(16)},
    {"interp image 4-tap patched", image_on_nvidia.rows(8).repeats(8).width(32).patch(192)},
    {"interp image 4-tap", image_on_nvidia.rows(8).repeats(4)},
    {"interp image stacked", image_on_nvidia.group(64).rows(4).repeats(3).width(8)},
    {"interp image down", image_on_nvidia.group(64).rows(4).repeats(3)},
    {"interp image", image_on_nvidia.group(64).rows(4).repeats(2).height(8).registers(96)},

    {"interp 3-d long-runs", rows_on_nvidia.rows(3).repeats(4).registers(80)},
    {"interp 3-d 2-byte", rows_on_nvidia.rows(3).repeats(8).registers(64)},
    {"interp vector 3-d", rows_on_nvidia.rows(3).repeats(4).registers(96)},
    {"interp 3-d", rows_on_nvidia.elements(2).rows(4).repeats(3).height(8).registers(64).run(2)},

    {"interp 8-tap 1-byte patched", wide_on_nvidia.repeats(16).width(64).patch(128)},
    {"interp 8-tap widening", wide_on_nvidia.repeats(16).width(16)},
    {"interp 8-tap down 4-byte", wide_on_nvidia.elements(1).repeats(4)},
    {"interp 8-tap", wide_on_nvidia.repeats(4).registers(80)},

    {"interp vector 4-tap", rows_on_nvidia.rows(5).repeats(4).height(8).registers(96)},
    {"interp long-runs 2-byte", rows_on_nvidia.elements(8).rows(3).repeats(2).registers(96)},
    {"interp vector 2-byte", rows_on_nvidia.elements(8).rows(3).repeats(2).height(8).registers(80)},
    {"interp vector 1-byte", rows_on_nvidia.rows(3).repeats(3)},
    {"interp vector", rows_on_nvidia.group(256).rows(2).repeats(2).registers(96)},
    {"interp short-vector", rows_on_nvidia.rows(7).repeats(4).registers(64)},

    {"interp widening 4-byte", rows_on_nvidia.elements(2).rows(7).repeats(2).registers(64).run(1)},
    {"interp widening 2-tap down",
     rows_on_nvidia.elements(3).rows(4).repeats(8).height(32).registers(64)},
    {"interp widening 2-tap", rows_on_nvidia.rows(5).repeats(4).height(32).registers(64)},
    {"interp widening down 4-tap", rows_on_nvidia.elements(3).rows(8).repeats(4).width(16)},

    {"interp down 4-byte short", rows_on_nvidia.elements(1).rows(6).repeats(3).registers(64)},
    {"interp down 4-byte tiny", rows_on_nvidia.elements(1).rows(6).repeats(3).registers(64)},
    {"interp down 4-byte", rows_on_nvidia.elements(1).rows(8).repeats(2).registers(64)},
    {"interp down 4-tap",
     rows_on_nvidia.group(64).elements(2).rows(8).repeats(4).registers(64).run(1)},
    {"interp 4-byte 4-tap ragged short", rows_on_nvidia.elements(2).rows(7).width(16)},
    {"interp 4-byte 4-tap", rows_on_nvidia.elements(2).rows(7).repeats(2).registers(64)},
    {"interp interleaved 4-tap", rows_on_nvidia.rows(5).repeats(8).height(32).registers(80)},
    {"interp short 4-tap", rows_on_nvidia.elements(2).rows(7).repeats(4).height(32).registers(64)},
    {"interp 4-tap", rows_on_nvidia.rows(6).repeats(4).width(16).height(32)},

    {"interp 1-byte down", rows_on_nvidia.group(64).rows(4).repeats(4).registers(64)},
    {"interp 1-byte", rows_on_nvidia.rows(5).repeats(4).height(32).registers(64)},
    {"interp down", rows_on_nvidia.elements(2).rows(6).repeats(2).registers(64)},
    {"interp interleaved", rows_on_nvidia.rows(3).repeats(2).height(8).registers(64)},
    {"interp 2-byte mild", rows_on_nvidia.rows(4).repeats(3).registers(64)},
    {"interp mild", rows_on_nvidia.group(256).rows(3).repeats(2).registers(64)},
    {"interp picked-rows", rows_on_nvidia.rows(4).repeats(4).registers(64)},
    {"interp 2-byte", rows_on_nvidia.rows(4).registers(64)},
    {"interp", rows_on_nvidia.group(256).rows(3).height(8).registers(64)},

    {"interp 8-tap",
     ShapeFrom{Provenance::guess}.group(64).elements(1).rows(9).repeats(4).width(16).height(16)},
    {"interp 4-tap",
     ShapeFrom{Provenance::guess}.group(64).elements(4).rows(6).width(16).height(16)},
    {"", ShapeFrom{Provenance::guess}.group(64).elements(4).rows(3).width(16).height(16)},
};

}  // namespace clrs
