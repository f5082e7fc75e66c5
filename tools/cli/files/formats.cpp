#include "files/formats.hpp"

#include "data/pixels.hpp"
#include "files/disk.hpp"
#include "files/npy.hpp"
#include "files/picture.hpp"
#include "messages.hpp"

#include <filesystem>
#include <string_view>
#include <utility>

namespace clresample::cli {
namespace {

struct Signature {
    std::size_t at;
    std::string_view bytes;
    const char* what;
};

// What people have beside their .npy, PNG and JPEG files, often under one of those extensions.
constexpr std::array<Signature, 8> foreign_formats{{
    {0, "PK\3\4", "a zip archive, such as an .npz or a PyTorch file"},
    {0, "GIF8", "a GIF"},
    {8, "WEBP", "a WebP picture"},
    {4, "ftyp", "HEIC, AVIF or a video"},
    {0, "II*", "a TIFF"},
    {0, {"MM\0*", 4}, "a TIFF"},
    {0, "BM", "a BMP"},
    {0, "version http", "a Git LFS pointer"},
}};
constexpr std::size_t signature_bytes = 12;

Format detect_format(const std::string& path) {
    const Bytes first_bytes = read_file(path, signature_bytes);
    const std::string start(first_bytes.begin(), first_bytes.end());
    const auto has = [&](std::string_view bytes, std::size_t at = 0) {
        return start.find(bytes, at) == at;
    };
    if (has(npy_magic)) {
        return Format::npy;
    }
    if (has("\x89PNG")) {
        return Format::png;
    }
    if (has("\xff\xd8")) {
        return Format::jpeg;
    }
    for (const Signature& signature : foreign_formats) {
        if (has(signature.bytes, signature.at)) {
            fail(path, " is ", signature.what, ": only .npy, PNG and JPEG files are supported");
        }
    }
    fail(path, start.empty() ? " is empty" : " is not an .npy, PNG or JPEG file");
}

Contents decode(Format format, Bytes file) {
    if (format == Format::npy) {
        return {format, decode_npy(std::move(file)), {}};
    }
    Picture picture = format == Format::png ? decode_png(file) : decode_jpeg(file);
    return {format, std::move(picture.pixels), std::move(picture.colour_profile)};
}

Bytes encode(Contents contents, int jpeg_quality) {
    if (contents.format == Format::npy) {
        return encode_npy(contents.array);
    }
    Picture picture{std::move(contents.array), std::move(contents.colour_profile)};
    if (contents.format == Format::png) {
        return encode_png(picture);
    }
    if (has_transparency(picture.pixels)) {
        notice("JPEG has no alpha, so the picture is laid on white");
    }
    if (has_alpha(picture.pixels)) {
        picture.pixels = on_white(std::move(picture.pixels));
    }
    return encode_jpeg(picture, jpeg_quality);
}

}  // namespace

Contents read_contents(const std::string& path) {
    const Format format = detect_format(path);
    Bytes file = read_file(path);
    try {
        return decode(format, std::move(file));
    } catch (const std::runtime_error& error) {
        fail(path, ": ", error.what());
    }
}

Format output_format(const std::string& path) {
    const std::string extension = lower_case(std::filesystem::u8path(path).extension().u8string());
    if (extension == ".npy") {
        return Format::npy;
    }
    if (extension == ".png") {
        return Format::png;
    }
    if (extension != ".jpg" && extension != ".jpeg") {
        fail_usage("cannot write ", path, ": the extension must be .npy, .png, .jpg or .jpeg");
    }
    return Format::jpeg;
}

void check_format_holds(Format format, clrs_type type, const Shape& shape) {
    if (format == Format::npy) {
        return;
    }
    if (shape.size() != 3 || shape[2] > 4 || byte_count(type, shape) == 0) {
        fail("a picture has a height, a width and 1 to 4 channels, but the result would be ",
             shape_text(shape), ": check --layout, or write an .npy");
    }
    if (type != CLRS_U8 && (type != CLRS_U16 || format == Format::jpeg)) {
        fail(format == Format::png ? "a PNG holds u8 or u16" : "a JPEG holds u8", ", not ",
             about(type).name, ": write an .npy, or give --dtype u8 to round to 0..255 unscaled");
    }
}

void write_contents(const std::string& path, Contents contents, int jpeg_quality) {
    check_format_holds(contents.format, contents.array.type, contents.array.shape);
    write_file(path, encode(std::move(contents), jpeg_quality));
}

}  // namespace clresample::cli
