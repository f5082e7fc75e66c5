// What the PNG and JPEG codecs share.
#pragma once

#include "messages.hpp"

#include <array>
#include <csetjmp>
#include <cstddef>
#include <cstdint>
#include <cstdio>

namespace clresample::cli {

// libpng and libjpeg report a failure by a callback that must not return, and an exception may not
// pass through their frames. This jumps back over them, and throws from there.
class ErrorTrap {
public:
    explicit ErrorTrap(const char* context) : context_(context) {}

    // `calls` must not own anything that has a destructor.
    template <class Calls>
    void run(const Calls& calls) {
        if (setjmp(return_point_) != 0) {
            fail(context_, ": ", message_.data());
        }
        calls();
    }

    [[noreturn]] void escape(const char* message) {
        std::snprintf(message_.data(), message_.size(), "%s", message);
        std::longjmp(return_point_, 1);
    }

private:
    const char* context_;
    std::jmp_buf return_point_{};
    std::array<char, 256> message_{};
};

void check_pixel_count(std::uint32_t width, std::uint32_t height);

// `tiff` is an EXIF block from its byte-order mark on. One with no orientation gives 1, upright.
int exif_orientation(const unsigned char* tiff, std::size_t size);

}  // namespace clresample::cli
