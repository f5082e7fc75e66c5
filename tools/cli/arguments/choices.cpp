// The aliases are the frameworks' own spellings.
#include "arguments/values.hpp"

namespace clresample::cli {

Choices<clrs_framework> frameworks() {
    return {{{"exact", CLRS_LIKE_EXACT},
             {"onnxruntime", CLRS_LIKE_ONNXRUNTIME},
             {"torch", CLRS_LIKE_TORCH},
             {"tflite", CLRS_LIKE_TFLITE},
             {"ggml", CLRS_LIKE_GGML},
             {"mnn", CLRS_LIKE_MNN},
             {"opencv", CLRS_LIKE_OPENCV},
             {"opencv5", CLRS_LIKE_OPENCV5},
             {"pillow", CLRS_LIKE_PILLOW},
             {"pillow13", CLRS_LIKE_PILLOW13}},
            {}};
}

Choices<clrs_mode> sample_modes() {
    return {
        {{"nearest", CLRS_MODE_NEAREST}, {"linear", CLRS_MODE_LINEAR}, {"cubic", CLRS_MODE_CUBIC}},
        {{"bilinear", CLRS_MODE_LINEAR},
         {"trilinear", CLRS_MODE_LINEAR},
         {"bicubic", CLRS_MODE_CUBIC}}};
}

Choices<clrs_mode> resize_modes() {
    Choices<clrs_mode> modes = sample_modes();
    modes.names.insert(modes.names.end(), {{"nearest-exact", CLRS_MODE_NEAREST_EXACT},
                                           {"lanczos", CLRS_MODE_LANCZOS},
                                           {"box", CLRS_MODE_BOX},
                                           {"area", CLRS_MODE_AREA},
                                           {"hamming", CLRS_MODE_HAMMING},
                                           {"mitchell", CLRS_MODE_MITCHELL},
                                           {"linear-exact", CLRS_MODE_LINEAR_EXACT}});
    return modes;
}

Choices<clrs_map> coordinate_maps() {
    return {{{"half-pixel", CLRS_MAP_HALF_PIXEL},
             {"asymmetric", CLRS_MAP_ASYMMETRIC},
             {"pytorch-half-pixel", CLRS_MAP_PYTORCH_HALF_PIXEL},
             {"half-pixel-symmetric", CLRS_MAP_HALF_PIXEL_SYMMETRIC},
             {"align-corners", CLRS_MAP_CORNERS},
             {"tf-crop-and-resize", CLRS_MAP_CROP}},
            {}};
}

Choices<clrs_rounding> roundings() {
    return {
        {{"floor", CLRS_ROUND_FLOOR},
         {"ceil", CLRS_ROUND_CEIL},
         {"half-up", CLRS_ROUND_HALF_UP},
         {"half-down", CLRS_ROUND_HALF_DOWN}},
        {{"round-prefer-ceil", CLRS_ROUND_HALF_UP}, {"round-prefer-floor", CLRS_ROUND_HALF_DOWN}}};
}

Choices<clrs_fit> fits() {
    return {{{"stretch", CLRS_FIT_STRETCH},
             {"letterbox", CLRS_FIT_LETTERBOX},
             {"crop", CLRS_FIT_CROP},
             {"not-larger", CLRS_FIT_NOT_LARGER},
             {"not-smaller", CLRS_FIT_NOT_SMALLER},
             {"least-change", CLRS_FIT_LEAST_CHANGE}},
            {}};
}

Choices<clrs_geometry_rules> geometries() {
    return {{{"torchvision", CLRS_GEOMETRY_TORCHVISION},
             {"transformers", CLRS_GEOMETRY_TRANSFORMERS},
             {"ultralytics", CLRS_GEOMETRY_ULTRALYTICS}},
            {}};
}

Choices<clrs_padding> paddings() {
    return {{{"zeros", CLRS_PADDING_ZEROS},
             {"border", CLRS_PADDING_BORDER},
             {"reflection", CLRS_PADDING_REFLECTION},
             {"wrap", CLRS_PADDING_WRAP}},
            {}};
}

Choices<clrs_pool> pools() {
    return {{{"average", CLRS_POOL_AVERAGE}, {"max", CLRS_POOL_MAX}}, {{"avg", CLRS_POOL_AVERAGE}}};
}

Choices<clrs_framework> box_frameworks() {
    return {{{"torch", CLRS_LIKE_TORCH}, {"onnxruntime", CLRS_LIKE_ONNXRUNTIME}},
            {{"torchvision", CLRS_LIKE_TORCH}, {"exact", CLRS_LIKE_EXACT}}};
}

Choices<clrs_storage> storages() {
    return {{{"buffer", CLRS_BUFFER}, {"image2d", CLRS_IMAGE2D}}, {}};
}

Choices<clrs_pixel_format> pixel_formats() {
    return {{{"nv12", CLRS_PIXELS_NV12},
             {"nv21", CLRS_PIXELS_NV21},
             {"i420", CLRS_PIXELS_I420},
             {"yv12", CLRS_PIXELS_YV12},
             {"yuyv", CLRS_PIXELS_YUYV},
             {"uyvy", CLRS_PIXELS_UYVY},
             {"p010", CLRS_PIXELS_P010},
             {"rgba", CLRS_PIXELS_RGBA},
             {"bgra", CLRS_PIXELS_BGRA}},
            {{"yuv420p", CLRS_PIXELS_I420}, {"yuy2", CLRS_PIXELS_YUYV}}};
}

Choices<clrs_yuv_matrix> yuv_matrices() {
    return {{{"bt601", CLRS_YUV_BT601}, {"bt709", CLRS_YUV_BT709}, {"bt2020", CLRS_YUV_BT2020}},
            {}};
}

Choices<bool> yuv_ranges() {
    return {{{"limited", false}, {"full", true}}, {}};
}

Choices<clrs_yuv_arithmetic> yuv_arithmetics() {
    return {{{"exact", CLRS_YUV_EXACT}, {"opencv", CLRS_YUV_OPENCV}, {"libyuv", CLRS_YUV_LIBYUV}},
            {}};
}

Choices<int> rotations() {
    return {{{"90", 90}, {"180", 180}, {"270", 270}}, {{"0", 0}}};
}

Choices<clrs_tier> tiers() {
    return {{{"plain", CLRS_TIER_PLAIN}, {"tuned", CLRS_TIER_TUNED}}, {}};
}

Choices<clrs_compile> compile_limits() {
    return {{{"never", CLRS_COMPILE_NEVER}, {"plain", CLRS_COMPILE_PLAIN}}, {}};
}

Choices<clrs_type> types() {
    Choices<clrs_type> choices;
    for (const ElementType& type : element_types) {
        choices.names.emplace_back(type.name, type.type);
        choices.aliases.emplace_back(type.numpy_name, type.type);
    }
    return choices;
}

Choices<Layout> layouts() {
    return {{{"nchw", nchw}, {"nhwc", nhwc}, {"chw", chw}, {"hwc", hwc}, {"hw", hw}},
            {{"ncdhw", nchw}, {"ndhwc", nhwc}, {"dhw", hw}}};
}

}  // namespace clresample::cli
