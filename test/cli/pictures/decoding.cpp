#include "../workspace.hpp"
#include "files/disk.hpp"
#include "files/picture.hpp"

#include <zlib.h>

#include <algorithm>
#include <cstdio>

#include <jpeglib.h>

namespace clresample::cli::test {
namespace {

// A sanitizer reserves more address space than any cap.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr const char* memory_cap = "";
#else
constexpr const char* memory_cap = "ulimit -v 1000000;";
#endif

Bytes operator+(Bytes front, const Bytes& back) {
    front.insert(front.end(), back.begin(), back.end());
    return front;
}

Bytes big_endian(std::size_t value) {
    return {static_cast<unsigned char>(value >> 24U), static_cast<unsigned char>(value >> 16U),
            static_cast<unsigned char>(value >> 8U), static_cast<unsigned char>(value)};
}

Bytes chunk(const std::string& name, const Bytes& data) {
    const Bytes body = Bytes(name.begin(), name.end()) + data;
    return big_endian(data.size()) + body +
           big_endian(crc32(0, body.data(), static_cast<uInt>(body.size())));
}

struct PngHeader {
    std::uint32_t width, height;
    unsigned char depth, colour_type, interlace = 0;
};

// Each of `rows` starts with its filter, 0.
Bytes png_file(const PngHeader& header, const Bytes& rows, const Bytes& chunks = {}) {
    uLongf size = compressBound(rows.size());
    Bytes packed(size);
    REQUIRE(compress(packed.data(), &size, rows.data(), rows.size()) == Z_OK);
    packed.resize(size);
    return Bytes{0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'} +
           chunk("IHDR", big_endian(header.width) + big_endian(header.height) +
                             Bytes{header.depth, header.colour_type, 0, 0, header.interlace}) +
           chunks + chunk("IDAT", packed) + chunk("IEND", {});
}

Bytes exif(unsigned char orientation) {
    return {'M', 'M', 0, 42, 0, 0, 0,           8, 0, 1, 1, 0x12, 0,
            3,   0,   0, 0,  1, 0, orientation, 0, 0, 0, 0, 0,    0};
}

// 16x8, with every sample 100.
Bytes jpeg_file(J_COLOR_SPACE space, int components, bool progressive, const Bytes& app1 = {},
                J_COLOR_SPACE stored = JCS_UNKNOWN) {
    jpeg_compress_struct codec{};
    jpeg_error_mgr errors{};
    codec.err = jpeg_std_error(&errors);
    jpeg_create_compress(&codec);
    Bytes file(4096);
    unsigned char* start = file.data();
    unsigned long size = file.size();
    jpeg_mem_dest(&codec, &start, &size);
    codec.image_width = 16;
    codec.image_height = 8;
    codec.input_components = components;
    codec.in_color_space = space;
    jpeg_set_defaults(&codec);
    if (stored != JCS_UNKNOWN) {
        jpeg_set_colorspace(&codec, stored);
    }
    if (progressive) {
        jpeg_simple_progression(&codec);
    }
    jpeg_start_compress(&codec, TRUE);
    jpeg_write_marker(&codec, JPEG_APP0 + 1, app1.data(), static_cast<unsigned>(app1.size()));
    Bytes row(64, 100);
    for (JSAMPROW samples = row.data(); codec.next_scanline < codec.image_height;) {
        jpeg_write_scanlines(&codec, &samples, 1);
    }
    jpeg_finish_compress(&codec);
    jpeg_destroy_compress(&codec);
    file.resize(size);
    return file;
}

}  // namespace

TEST_CASE("every kind of PNG gives plain pixels") {
    const auto check = [](const Bytes& file, const Shape& shape, const Values& expected) {
        check_close(decode_png(file).pixels, shape, expected);
    };
    const Bytes palette = chunk("PLTE", {1, 2, 3, 4, 5, 6});
    check(png_file({2, 1, 1, 0}, {0, 0x40}), {1, 2, 1}, {0, 255});
    check(png_file({1, 1, 16, 4}, {0, 1, 2, 3, 4}), {1, 1, 2}, {258, 772});
    check(png_file({2, 1, 4, 3}, {0, 0x10}, palette), {1, 2, 3}, {4, 5, 6, 1, 2, 3});
    check(png_file({1, 1, 8, 3}, {0, 0}, palette + chunk("tRNS", {9})), {1, 1, 4}, {1, 2, 3, 9});
    check(png_file({2, 2, 8, 0, 1}, {0, 1, 0, 2, 0, 3, 4}), {2, 2, 1}, {1, 2, 3, 4});
}

TEST_CASE("all eight EXIF orientations come upright") {
    const std::vector<Values> expected{{1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1},
                                       {4, 5, 6, 1, 2, 3}, {1, 4, 2, 5, 3, 6}, {4, 1, 5, 2, 6, 3},
                                       {6, 3, 5, 2, 4, 1}, {3, 6, 2, 5, 1, 4}};
    for (unsigned char turn = 1; turn <= 8; ++turn) {
        const Bytes file =
            png_file({3, 2, 8, 0}, {0, 1, 2, 3, 0, 4, 5, 6}, chunk("eXIf", exif(turn)));
        check_close(decode_png(file).pixels, turn < 5 ? Shape{2, 3, 1} : Shape{3, 2, 1},
                    expected[turn - 1]);
    }
    const Bytes app1 = Bytes{'E', 'x', 'i', 'f', 0, 0} + exif(6);
    CHECK(decode_jpeg(jpeg_file(JCS_RGB, 3, false, app1)).pixels.shape == Shape{16, 8, 3});
}

TEST_CASE("grey, progressive and CMYK JPEGs are read") {
    check_close(decode_jpeg(jpeg_file(JCS_GRAYSCALE, 1, false)).pixels, {8, 16, 1},
                Values(128, 100));
    check_close(decode_jpeg(jpeg_file(JCS_RGB, 3, true)).pixels, {8, 16, 3}, Values(384, 100));
    for (const J_COLOR_SPACE stored : {JCS_CMYK, JCS_YCCK}) {
        check_close(decode_jpeg(jpeg_file(JCS_CMYK, 4, false, {}, stored)).pixels, {8, 16, 3},
                    Values(384, 39));
    }
    CHECK_THROWS_WITH(decode_jpeg(jpeg_file(JCS_UNKNOWN, 2, false)), Mentions("2 components"));
}

TEST_CASE("a JPEG may be padded with zeros, but with nothing else") {
    for (const bool progressive : {false, true}) {
        const auto padded = [&](unsigned char value) {
            Bytes file = jpeg_file(JCS_RGB, 3, progressive);
            file.insert(file.end() - 2, 40, value);
            return file;
        };
        check_close(decode_jpeg(padded(0)).pixels, {8, 16, 3}, Values(384, 100));
        CHECK_THROWS_WITH(decode_jpeg(padded(7)), Mentions("extraneous"));
    }
}

TEST_CASE("a picture that is cut anywhere is refused as truncated") {
    const auto check_cuts = [](Bytes file, Picture (*decode)(const Bytes&)) {
        for (file.pop_back(); !file.empty(); file.pop_back()) {
            CHECK_THROWS_WITH(decode(file), Mentions("truncated"));
        }
    };
    check_cuts(png_file({2, 1, 8, 0}, {0, 1, 2}), decode_png);
    check_cuts(jpeg_file(JCS_RGB, 3, false), decode_jpeg);
    check_cuts(jpeg_file(JCS_RGB, 3, true), decode_jpeg);
}

TEST_CASE("a PNG with any byte changed is refused") {
    Bytes file = png_file({1, 1, 8, 0}, {0, 1}, chunk("tRNS", {0, 1}));
    for (unsigned char& byte : file) {
        byte ^= 4U;
        CHECK_THROWS_WITH(decode_png(file), Mentions("damaged"));
        byte ^= 4U;
    }
}

TEST_CASE_METHOD(Workspace, "headers that claim absurd sizes cost no memory") {
    const auto check = [](const Bytes& file, const std::string& cause) {
        write_file("in", file);
        check_refused("resize in out.npy --scale 2", 1, cause, memory_cap);
    };
    const auto jpeg_claiming = [](std::size_t side) {
        Bytes file = jpeg_file(JCS_RGB, 3, false);
        const Bytes frame{0xff, 0xc0};
        const Bytes size = big_endian(side << 16U | side);
        std::copy(size.begin(), size.end(),
                  std::search(file.begin(), file.end(), frame.begin(), frame.end()) + 5);
        return file;
    };
    check(png_file({2000000000, 2000000000, 8, 6}, {0}), "over the limit");
    check(png_file({20000, 20000, 16, 6}, {0}), "too large for a file");
    check(jpeg_claiming(65000), "over the limit");
    check(jpeg_claiming(22000), "premature end");
    check(npy_file("{'descr': '<f4', 'fortran_order': True, 'shape': (99999, 99999)}", {}),
          "truncated");
}

}  // namespace clresample::cli::test
