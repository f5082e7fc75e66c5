#include "tensor/image_format.hpp"

#include "tensor/element_type.hpp"

namespace clrs {
namespace {

cl_channel_type channel_type(clrs_type type) {
    switch (type) {
        case CLRS_F32:
            return CL_FLOAT;
        case CLRS_F16:
            return CL_HALF_FLOAT;
        case CLRS_U8:
            return CL_UNSIGNED_INT8;
        case CLRS_I8:
            return CL_SIGNED_INT8;
        case CLRS_BF16:
        case CLRS_U16:
            return CL_UNSIGNED_INT16;
        case CLRS_I16:
            return CL_SIGNED_INT16;
        case CLRS_I32:
            return CL_SIGNED_INT32;
        default:
            return CL_UNSIGNED_INT32;
    }
}

int64_t channels_in(cl_channel_order order) {
    switch (order) {
        case CL_R:
            return 1;
        case CL_RG:
            return 2;
        case CL_RGBA:
            return 4;
        default:
            return 0;
    }
}

}  // namespace

cl_image_format default_image_format(clrs_type type) {
    return {CL_RGBA, channel_type(type)};
}

int64_t lanes_in_texel(cl_image_format format, clrs_type type) {
    const cl_channel_type given = format.image_channel_data_type;
    const bool holds_type = given == channel_type(type) ||
                            (type == CLRS_U8 && given == CL_UNORM_INT8) ||
                            (type == CLRS_U16 && given == CL_UNORM_INT16);
    const int64_t channels_per_element = element_type(type).size == 8 ? 2 : 1;
    return holds_type ? channels_in(format.image_channel_order) / channels_per_element : 0;
}

}  // namespace clrs
