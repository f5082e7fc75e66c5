// What the resizing and sampling commands share: from the input file to a tensor, and back to a
// file.
#pragma once

#include "device/executor.hpp"
#include "files/formats.hpp"

namespace clresample::cli {

struct Job {
    FileOptions files;
    HostTensor source;
    bool picture;  // of the source
    Bytes colour_profile;

    Format format;  // this and the rest, of the output
    Layout layout;
    clrs_type computed_type = CLRS_F32;
    clrs_type saved_type = CLRS_F32;  // differs where a picture changes its bit depth

    [[nodiscard]] bool picture_with_alpha() const;
    // Refuses a shape that the output cannot hold.
    [[nodiscard]] Target target(const Shape& shape) const;
    // Such as "in.npy is (1, 3, 8, 8) as N,C,H,W".
    [[nodiscard]] std::string source_text() const;
};

Job load_job(const FileOptions& files, const FilterOptions& filter, bool blends, bool normalises);
FileReport save_result(const Job& job, HostTensor result);

FileReport save(const std::string& path, Contents contents, int quality = default_jpeg_quality);

// Says so if that loses precision.
Array converted_to_f32(const Array& array, const std::string& path);

}  // namespace clresample::cli
