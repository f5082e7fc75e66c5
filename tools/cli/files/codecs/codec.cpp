#include "files/codecs/codec.hpp"

#include <libexif/exif-data.h>

#include <algorithm>
#include <iterator>
#include <memory>
#include <vector>

namespace clresample::cli {

void check_pixel_count(std::uint32_t width, std::uint32_t height) {
    constexpr std::uint64_t most_pixels = 500'000'000;
    if (std::uint64_t{width} * height > most_pixels) {
        fail("the picture is too large: ", width, "x", height, " is over the limit of ",
             most_pixels, " pixels");
    }
}

int exif_orientation(const unsigned char* tiff, std::size_t size) {
    std::vector<unsigned char> block{'E', 'x', 'i', 'f', 0, 0};
    std::copy_n(tiff, size, std::back_inserter(block));
    const std::unique_ptr<ExifData, void (*)(ExifData*)> exif(
        exif_data_new_from_data(block.data(), static_cast<unsigned>(block.size())),
        exif_data_unref);
    const ExifEntry* entry =
        exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < sizeof(ExifShort)) {
        return 1;
    }
    return exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
}

}  // namespace clresample::cli
