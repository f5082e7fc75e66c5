#include "files/frame.hpp"

#include "files/disk.hpp"
#include "messages.hpp"

namespace clresample::cli {

HostTensor read_frame(const std::string& path, const Tensor& frame) {
    const std::uint64_t needed = frame.extent().bytes;
    const std::int64_t height = frame.shape[2];
    const std::int64_t width = frame.shape[3];
    const clrs_plane& first = frame.planes[0];
    Array array;
    array.type = frame.type;
    array.shape = {height, width, 3};
    array.bytes = read_file(path);
    const auto sizes = [&] {
        return text(path, " has ", array.bytes.size(), " bytes, and a frame of ", width, "x",
                    height, " with a row stride of ", first.row_stride, " takes ", needed);
    };
    if (array.bytes.size() < needed) {
        fail(sizes(), ": the file is too short");
    }
    if (array.bytes.size() > static_cast<std::uint64_t>(first.batch_stride)) {
        notice(sizes(), ": the rest is not read");
    }
    if (frame.pixel_format < CLRS_PIXELS_RGBA) {
        HostTensor tensor(std::move(array), hwc);
        tensor.frame = frame;
        return tensor;
    }
    const bool bgra = frame.pixel_format == CLRS_PIXELS_BGRA;
    return {rearranged(array, array.shape, {{first.row_stride, 4, bgra ? -1 : 1}, bgra ? 2 : 0}),
            hwc};
}

FrameImages::FrameImages(const HostTensor& source) : description(source.description()) {
    const auto sample = static_cast<std::int64_t>(about(description.type).size);
    const bool shares_rows = description.pixel_format != CLRS_PIXELS_YUYV &&
                             description.pixel_format != CLRS_PIXELS_UYVY;
    description.storage = CLRS_IMAGE2D;
    for (std::size_t k = 0; k < planes.size(); ++k) {
        clrs_plane& plane = description.planes[k];
        const std::int64_t height = description.shape[2];
        const std::int64_t width = description.shape[3];
        const Shape shape{k > 0 && shares_rows ? (height + 1) / 2 : height,
                          k > 0 ? (width + 1) / 2 : width};
        planes.at(k) =
            rearranged(source.array, shape, {{plane.row_stride, plane.pixel_stride}, plane.offset})
                .bytes;
        plane = {0, sample, shape[1] * sample, 0};
    }
}

}  // namespace clresample::cli
