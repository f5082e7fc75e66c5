#include "files/picture.hpp"
#include "messages.hpp"

namespace clresample::cli {
namespace {

[[noreturn]] void refuse() {
    fail("this build has no PNG or JPEG support: configure it with -DCLRESAMPLE_PICTURES=ON");
}

}  // namespace

Picture decode_png(const Bytes& /*file*/) {
    refuse();
}

Picture decode_jpeg(const Bytes& /*file*/) {
    refuse();
}

Bytes encode_png(const Picture& /*picture*/) {
    refuse();
}

Bytes encode_jpeg(const Picture& /*picture*/, int /*quality*/) {
    refuse();
}

}  // namespace clresample::cli
