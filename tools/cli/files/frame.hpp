// Camera frames, as files of bare bytes.
#pragma once

#include "data/host_tensor.hpp"

#include <array>

namespace clresample::cli {

// RGBA and BGRA become an ordinary RGB picture.
HostTensor read_frame(const std::string& path, const Tensor& frame);

// A YUV frame with each plane in an image of its own.
struct FrameImages {
    explicit FrameImages(const HostTensor& source);

    Tensor description;
    std::array<Bytes, 3> planes;
};

}  // namespace clresample::cli
