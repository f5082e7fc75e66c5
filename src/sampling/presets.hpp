// Each framework's modes as fields.
#pragma once

#include <clresample/clresample.h>

namespace clrs {

clrs_resize resize_preset(clrs_framework release, clrs_mode mode, uint32_t flags, uint32_t axes);

clrs_sample sample_preset(clrs_framework like, clrs_mode mode, clrs_padding padding,
                          uint32_t flags);

}  // namespace clrs
