// The built-in launch shapes of upscale and interp.
#pragma once

#include "ops/launch/shape.hpp"

namespace clrs {

inline constexpr auto rows_on_nvidia =
    ShapeFrom{Provenance::h100_sweep}.group(128).elements(4).width(32).height(16).prefetch(32);

inline const BuiltInShapes rows_shapes{
    {"upscale tiled 4-byte", rows_on_nvidia.elements(3).rows(4).repeats(8).height(12)},
    {"upscale tiled 1-byte wide", rows_on_nvidia.elements(12).rows(4).repeats(8).height(32)},
    {"upscale tiled 1-byte", rows_on_nvidia.rows(4).repeats(8).height(12)},
    {"upscale tiled tiny", rows_on_nvidia.elements(2).rows(4).repeats(8).height(24)},
    {"upscale tiled", rows_on_nvidia.rows(5).repeats(8)},
    {"upscale narrow 4-byte", rows_on_nvidia.elements(2).rows(2)},
    {"upscale narrow", rows_on_nvidia.rows(2)},
    {"upscale planar 4-byte", rows_on_nvidia.rows(2)},
    {"upscale image stacked", rows_on_nvidia.rows(4)},
    {"upscale image", rows_on_nvidia.group(32).rows(8).repeats(4).width(16).phases(2)},
    {"upscale", rows_on_nvidia.elements(8).rows(4)},
    {"interp image down widening", rows_on_nvidia.group(64).rows(5).repeats(4).width(16)},
    {"interp image 4-tap", rows_on_nvidia.rows(8).repeats(4).width(16).phases(2)},
    {"interp image", rows_on_nvidia.group(64).rows(4).repeats(3).width(16).phases(2)},
    {"interp 3-d long-runs", rows_on_nvidia.rows(3).repeats(8).registers(96)},
    {"interp 3-d 2-byte", rows_on_nvidia.rows(3).repeats(8).registers(64)},
    {"interp vector 3-d", rows_on_nvidia.rows(3).repeats(4).registers(96)},
    {"interp 3-d", rows_on_nvidia.elements(2).rows(4).repeats(4).registers(64)},
    {"interp tiled 4-byte", rows_on_nvidia.elements(3).rows(5).repeats(8)},
    {"interp tiled 2-byte short",
     rows_on_nvidia.group(256).rows(3).repeats(8).height(20).registers(64)},
    {"interp tiled 2-byte", rows_on_nvidia.elements(6).rows(3).repeats(8).registers(96)},
    {"interp 8-tap down 4-byte", rows_on_nvidia.elements(1).rows(9).repeats(4).registers(64)},
    {"interp 8-tap", rows_on_nvidia.elements(2).rows(9).repeats(8).registers(64)},
    {"interp vector 4-tap", rows_on_nvidia.rows(5).repeats(8).registers(96)},
    {"interp long-runs 2-byte", rows_on_nvidia.elements(8).rows(3).repeats(2).registers(96)},
    {"interp vector 2-byte", rows_on_nvidia.elements(8).rows(3).repeats(2).registers(64)},
    {"interp vector", rows_on_nvidia.rows(3).repeats(2).registers(96)},
    {"interp widening 4-byte", rows_on_nvidia.elements(2).rows(8).repeats(2).registers(64)},
    {"interp widening 2-tap", rows_on_nvidia.rows(5).repeats(8).height(32).registers(64)},
    {"interp down 4-byte short", rows_on_nvidia.elements(1).rows(6).repeats(2).registers(64)},
    {"interp down 4-byte tiny", rows_on_nvidia.elements(1).rows(6).repeats(2).registers(64)},
    {"interp down 4-byte", rows_on_nvidia.elements(1).rows(8).repeats(2).registers(64)},
    {"interp planar down 4-tap", rows_on_nvidia.elements(2).rows(7).repeats(4)},
    {"interp down 4-tap", rows_on_nvidia.elements(2).rows(8).repeats(4).registers(64)},
    {"interp 4-byte 4-tap", rows_on_nvidia.elements(2).rows(7).repeats(2)},
    {"interp interleaved 4-tap", rows_on_nvidia.rows(5).repeats(8).height(32).registers(80)},
    {"interp short 4-tap", rows_on_nvidia.elements(2).rows(7).repeats(4).height(32).registers(64)},
    {"interp 4-tap", rows_on_nvidia.rows(7).repeats(4).height(32)},
    {"interp short-vector", rows_on_nvidia.rows(7).repeats(4)},
    {"interp 1-byte", rows_on_nvidia.rows(4).repeats(4).registers(64)},
    {"interp down", rows_on_nvidia.elements(2).rows(6).repeats(2).registers(64)},
    {"interp interleaved", rows_on_nvidia.rows(4).repeats(2).registers(64)},
    {"interp 2-byte mild", rows_on_nvidia.rows(4).repeats(4).registers(64)},
    {"interp mild", rows_on_nvidia.rows(3).repeats(2).registers(64)},
    {"interp picked-rows", rows_on_nvidia.rows(4).repeats(4).registers(64)},
    {"interp 2-byte", rows_on_nvidia.rows(4).repeats(2).registers(64)},
    {"interp", rows_on_nvidia.rows(3).height(8).registers(64)},
    {"interp 8-tap",
     ShapeFrom{Provenance::guess}.group(64).elements(1).rows(9).repeats(4).width(16).height(16)},
    {"interp 4-tap",
     ShapeFrom{Provenance::guess}.group(64).elements(4).rows(6).width(16).height(16)},
    {"", ShapeFrom{Provenance::guess}.group(64).elements(4).rows(3).width(16).height(16)},
};

}  // namespace clrs
