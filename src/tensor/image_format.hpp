#pragma once

#include <clresample/clresample.h>

#include <cstdint>

namespace clrs {

// The RGBA format whose channels are elements of `type`.
cl_image_format default_image_format(clrs_type type);

// How many elements of `type` a texel holds, or 0 if the format cannot hold them.
int64_t lanes_in_texel(cl_image_format format, clrs_type type);

inline bool same_format(cl_image_format a, cl_image_format b) {
    return a.image_channel_order == b.image_channel_order &&
           a.image_channel_data_type == b.image_channel_data_type;
}

}  // namespace clrs
