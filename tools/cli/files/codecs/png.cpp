#include "data/pixels.hpp"
#include "files/codecs/codec.hpp"
#include "files/picture.hpp"

#include <png.h>

#include <new>
#include <utility>

namespace clresample::cli {
namespace {

// Deflate cannot shrink data by more than this.
constexpr std::uint64_t best_compression = 1032;

void on_error(png_structp png, png_const_charp message) {
    static_cast<ErrorTrap*>(png_get_error_ptr(png))->escape(message);
}

// libpng warns only of metadata that it can do without.
void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}

std::size_t row_bytes(const Array& pixels) {
    return pixels.bytes.size() / static_cast<std::size_t>(pixels.shape[0]);
}

class PngDecoder {
public:
    explicit PngDecoder(const Bytes& file) : file_(file) {
        if (info_ == nullptr) {
            throw std::bad_alloc();
        }
    }
    PngDecoder(const PngDecoder&) = delete;
    PngDecoder& operator=(const PngDecoder&) = delete;
    ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

    Picture decode() {
        trap_.run([&] { read_header(); });
        check_size();
        trap_.run([&] { ask_for_plain_pixels(); });
        Array pixels = zeros(png_get_bit_depth(png_, info_) == 16 ? CLRS_U16 : CLRS_U8,
                             {height(), width(), png_get_channels(png_, info_)});
        trap_.run([&] { read_rows(pixels); });
        return {upright(std::move(pixels), orientation()), colour_profile()};
    }

private:
    static void supply(png_structp png, png_bytep to, std::size_t count) {
        auto& self = *static_cast<PngDecoder*>(png_get_io_ptr(png));
        if (count > self.file_.size() - self.position_) {
            png_error(png, "the file is truncated");
        }
        std::memcpy(to, self.file_.data() + self.position_, count);
        self.position_ += count;
    }

    [[nodiscard]] std::uint32_t width() const { return png_get_image_width(png_, info_); }
    [[nodiscard]] std::uint32_t height() const { return png_get_image_height(png_, info_); }

    void read_header() {
        png_set_read_fn(png_, this, supply);
        // A damaged tRNS or eXIf chunk would otherwise be dropped, and the picture would change.
        png_set_crc_action(png_, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        png_read_info(png_, info_);
    }

    void check_size() const {
        check_pixel_count(width(), height());
        const std::uint64_t raw_bytes = std::uint64_t{png_get_rowbytes(png_, info_)} * height();
        if (raw_bytes / best_compression > file_.size()) {
            fail("the PNG is truncated or damaged: ", width(), "x", height(),
                 " pixels is too large for a file of ", file_.size(), " bytes");
        }
    }

    void ask_for_plain_pixels() {
        png_set_expand(png_);
        if (host_is_little_endian()) {
            png_set_swap(png_);
        }
        passes_ = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
    }

    void read_rows(Array& pixels) {
        for (int pass = 0; pass < passes_; ++pass) {
            for (std::size_t y = 0; y < height(); ++y) {
                png_read_row(png_, &pixels.bytes[y * row_bytes(pixels)], nullptr);
            }
        }
        png_read_end(png_, info_);
    }

    [[nodiscard]] int orientation() const {
        png_bytep exif = nullptr;
        png_uint_32 size = 0;
        return png_get_eXIf_1(png_, info_, &size, &exif) != 0 ? exif_orientation(exif, size) : 1;
    }

    [[nodiscard]] Bytes colour_profile() const {
        png_charp name = nullptr;
        int compression = 0;
        png_bytep profile = nullptr;
        png_uint_32 size = 0;
        png_get_iCCP(png_, info_, &name, &compression, &profile, &size);
        return {profile, profile + size};
    }

    const Bytes& file_;
    std::size_t position_ = 0;
    int passes_ = 1;
    ErrorTrap trap_{"the PNG is damaged"};
    png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, &trap_, on_error, on_warning);
    png_infop info_ = png_create_info_struct(png_);
};

class PngEncoder {
public:
    PngEncoder() {
        if (info_ == nullptr) {
            throw std::bad_alloc();
        }
    }
    PngEncoder(const PngEncoder&) = delete;
    PngEncoder& operator=(const PngEncoder&) = delete;
    ~PngEncoder() { png_destroy_write_struct(&png_, &info_); }

    Bytes encode(const Picture& picture) {
        trap_.run([&] {
            write_header(picture);
            write_rows(picture.pixels);
        });
        return std::move(file_);
    }

private:
    bool append(png_const_bytep data, std::size_t count) noexcept {
        try {
            file_.insert(file_.end(), data, data + count);
            return true;
        } catch (const std::bad_alloc&) {
            return false;
        }
    }

    static void consume(png_structp png, png_bytep data, std::size_t count) {
        if (!static_cast<PngEncoder*>(png_get_io_ptr(png))->append(data, count)) {
            png_error(png, "out of memory");
        }
    }

    void write_header(const Picture& picture) {
        constexpr std::array colour_types{PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA,
                                          PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGB_ALPHA};
        const Shape& shape = picture.pixels.shape;
        png_set_write_fn(png_, this, consume, [](png_structp) {});
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        png_set_IHDR(png_, info_, static_cast<png_uint_32>(shape[1]),
                     static_cast<png_uint_32>(shape[0]), picture.pixels.type == CLRS_U16 ? 16 : 8,
                     colour_types[shape[2] - 1], PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                     PNG_FILTER_TYPE_DEFAULT);
        if (!picture.colour_profile.empty()) {
            // A profile that libpng finds fault with is left out; the pixels are still good.
            png_set_benign_errors(png_, 1);
            png_set_iCCP(png_, info_, "ICC profile", PNG_COMPRESSION_TYPE_BASE,
                         picture.colour_profile.data(),
                         static_cast<png_uint_32>(picture.colour_profile.size()));
        }
        png_write_info(png_, info_);
    }

    void write_rows(const Array& pixels) {
        if (host_is_little_endian()) {
            png_set_swap(png_);
        }
        for (std::size_t row = 0; row < pixels.bytes.size(); row += row_bytes(pixels)) {
            png_write_row(png_, &pixels.bytes[row]);
        }
        png_write_end(png_, nullptr);
    }

    Bytes file_;
    ErrorTrap trap_{"cannot make the PNG"};
    png_structp png_ = png_create_write_struct(PNG_LIBPNG_VER_STRING, &trap_, on_error, on_warning);
    png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

Picture decode_png(const Bytes& file) {
    return PngDecoder(file).decode();
}

Bytes encode_png(const Picture& picture) {
    return PngEncoder().encode(picture);
}

}  // namespace clresample::cli
