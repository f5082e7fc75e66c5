#include "data/pixels.hpp"
#include "files/codecs/codec.hpp"
#include "files/picture.hpp"

#include <jpeglib.h>

#include <jerror.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <string_view>
#include <utility>

namespace clresample::cli {
namespace {

constexpr int exif_marker = JPEG_APP0 + 1;
constexpr int profile_marker = JPEG_APP0 + 2;
constexpr unsigned whole_marker = 0xffff;
constexpr std::string_view exif_prefix{"Exif\0\0", 6};

struct Errors : jpeg_error_mgr {
    explicit Errors(const char* context) : jpeg_error_mgr(), trap(context) {
        jpeg_std_error(this);
        error_exit = on_error;
        emit_message = on_message;
    }

    static void on_error(j_common_ptr codec) {
        std::array<char, JMSG_LENGTH_MAX> message{};
        codec->err->format_message(codec, message.data());
        const bool truncated = codec->err->msg_code == JWRN_JPEG_EOF;
        static_cast<Errors*>(codec->err)
            ->trap.escape(truncated ? "the file is truncated" : message.data());
    }

    // Of missing or corrupt pixels libjpeg only warns, and makes some up. Its warnings about
    // metadata, and about the scan header that some phones write, are harmless.
    static void on_message(j_common_ptr codec, int level) {
        const auto& errors = *static_cast<Errors*>(codec->err);
        const bool corrupt = errors.in_pixels && errors.msg_code != JWRN_NOT_SEQUENTIAL;
        if (level < 0 && (corrupt || errors.msg_code == JWRN_JPEG_EOF)) {
            if (!errors.skipped_padding(codec)) {
                on_error(codec);
            }
            notice("the JPEG has zeros after its pixels: look at its last rows");
        }
    }

    // Webcams fill a frame up with zeros before its end marker.
    [[nodiscard]] bool skipped_padding(j_common_ptr codec) const {
        if (msg_code != JWRN_EXTRANEOUS_DATA || msg_parm.i[1] != JPEG_EOI) {
            return false;
        }
        const JOCTET* end = reinterpret_cast<j_decompress_ptr>(codec)->src->next_input_byte;
        return std::all_of(end - msg_parm.i[0], end, [](JOCTET byte) { return byte == 0; });
    }

    ErrorTrap trap;
    bool in_pixels = false;
};

// As Adobe's programs write it and Pillow reads it, a sample is the light that its ink lets
// through.
Array inks_to_rgb(Array pixels) {
    Bytes& bytes = pixels.bytes;
    const std::size_t count = bytes.size() / 4;
    for (std::size_t i = 0; i < count; ++i) {
        const int through_black = bytes[4 * i + 3];
        for (std::size_t c = 0; c < 3; ++c) {
            bytes[3 * i + c] = (bytes[4 * i + c] * through_black + 127) / 255;
        }
    }
    bytes.resize(3 * count);
    pixels.shape.back() = 3;
    return pixels;
}

class JpegDecoder {
public:
    JpegDecoder() { codec_.err = &errors_; }
    JpegDecoder(const JpegDecoder&) = delete;
    JpegDecoder& operator=(const JpegDecoder&) = delete;
    ~JpegDecoder() { jpeg_destroy_decompress(&codec_); }

    Picture decode(const Bytes& file) {
        errors_.trap.run([&] { read_header(file); });
        check_pixel_count(codec_.image_width, codec_.image_height);
        if (codec_.out_color_space == JCS_UNKNOWN) {
            fail("a JPEG of ", codec_.num_components, " components is not grey, colour or CMYK");
        }
        const int turn = orientation();
        if (codec_.out_color_space == JCS_CMYK) {
            // Its profile describes inks, and would be wrong for the result.
            return {upright(inks_to_rgb(read_pixels()), turn), {}};
        }
        Bytes profile = colour_profile();
        return {upright(read_pixels(), turn), std::move(profile)};
    }

private:
    void read_header(const Bytes& file) {
        jpeg_create_decompress(&codec_);
        jpeg_mem_src(&codec_, file.data(), file.size());
        jpeg_save_markers(&codec_, exif_marker, whole_marker);
        jpeg_save_markers(&codec_, profile_marker, whole_marker);
        jpeg_read_header(&codec_, TRUE);
    }

    [[nodiscard]] int orientation() const {
        for (auto* marker = codec_.marker_list; marker != nullptr; marker = marker->next) {
            const std::string_view data(reinterpret_cast<char*>(marker->data), marker->data_length);
            if (marker->marker == exif_marker &&
                data.substr(0, exif_prefix.size()) == exif_prefix) {
                return exif_orientation(marker->data + exif_prefix.size(),
                                        data.size() - exif_prefix.size());
            }
        }
        return 1;
    }

    Bytes colour_profile() {
        JOCTET* profile = nullptr;
        unsigned size = 0;
        errors_.trap.run([&] { jpeg_read_icc_profile(&codec_, &profile, &size); });
        const std::unique_ptr<void, void (*)(void*)> owner(profile, std::free);
        return {profile, profile + size};
    }

    Array read_pixels() {
        errors_.in_pixels = true;
        errors_.trap.run([&] { jpeg_start_decompress(&codec_); });
        Array pixels{
            CLRS_U8, {codec_.output_height, codec_.output_width, codec_.output_components}, {}};
        const std::size_t row_bytes = std::size_t{codec_.output_width} * codec_.output_components;
        // Growing row by row, a header that lies about the size costs no memory.
        while (codec_.output_scanline < codec_.output_height) {
            pixels.bytes.resize(pixels.bytes.size() + row_bytes);
            JSAMPROW row = &pixels.bytes[pixels.bytes.size() - row_bytes];
            errors_.trap.run([&] { jpeg_read_scanlines(&codec_, &row, 1); });
        }
        errors_.trap.run([&] { jpeg_finish_decompress(&codec_); });
        return pixels;
    }

    Errors errors_{"the JPEG is damaged or of an unsupported kind"};
    jpeg_decompress_struct codec_{};
};

class JpegEncoder {
public:
    JpegEncoder() { codec_.err = &errors_; }
    JpegEncoder(const JpegEncoder&) = delete;
    JpegEncoder& operator=(const JpegEncoder&) = delete;
    ~JpegEncoder() {
        // This is what tells `file_` where the buffer has moved to, after a failure as well.
        if (codec_.dest != nullptr) {
            codec_.dest->term_destination(&codec_);
        }
        jpeg_destroy_compress(&codec_);
        std::free(file_);
    }

    Bytes encode(const Picture& picture, int quality) {
        errors_.trap.run([&] {
            start(picture.pixels.shape, quality);
            if (!picture.colour_profile.empty()) {
                jpeg_write_icc_profile(&codec_, picture.colour_profile.data(),
                                       static_cast<unsigned>(picture.colour_profile.size()));
            }
            write_rows(picture.pixels);
        });
        return {file_, file_ + size_};
    }

private:
    void start(const Shape& shape, int quality) {
        jpeg_create_compress(&codec_);
        jpeg_mem_dest(&codec_, &file_, &size_);
        codec_.image_height = static_cast<JDIMENSION>(shape[0]);
        codec_.image_width = static_cast<JDIMENSION>(shape[1]);
        codec_.input_components = static_cast<int>(shape[2]);
        codec_.in_color_space = shape[2] == 1 ? JCS_GRAYSCALE : JCS_RGB;
        jpeg_set_defaults(&codec_);
        jpeg_set_quality(&codec_, quality, TRUE);
        // Halving the colour resolution would be a second resize, which nobody asked for.
        codec_.comp_info[0].h_samp_factor = 1;
        codec_.comp_info[0].v_samp_factor = 1;
        jpeg_start_compress(&codec_, TRUE);
    }

    void write_rows(const Array& pixels) {
        const std::size_t row_bytes = pixels.bytes.size() / codec_.image_height;
        while (codec_.next_scanline < codec_.image_height) {
            auto* row = const_cast<JSAMPROW>(&pixels.bytes[codec_.next_scanline * row_bytes]);
            jpeg_write_scanlines(&codec_, &row, 1);
        }
        jpeg_finish_compress(&codec_);
    }

    Errors errors_{"cannot make the JPEG"};
    jpeg_compress_struct codec_{};
    unsigned char* file_ = nullptr;
    unsigned long size_ = 0;
};

}  // namespace

Picture decode_jpeg(const Bytes& file) {
    return JpegDecoder().decode(file);
}

Bytes encode_jpeg(const Picture& picture, int quality) {
    return JpegEncoder().encode(picture, quality);
}

}  // namespace clresample::cli
