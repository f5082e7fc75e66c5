#include "sampling/names.hpp"

#include "common/failure.hpp"

#include <array>

namespace clrs {

const char* framework_name(clrs_framework framework, const char* field) {
    static constexpr std::array names{"exact", "onnxruntime", "torch",  "tflite",  "ggml",
                                      "mnn",   "opencv",      "pillow", "opencv5", "pillow13"};
    require(framework >= 0 && framework <= CLRS_LIKE_PILLOW13, field, " is ", framework,
            ", which is no clrs_framework");
    return names[framework];
}

clrs_framework family_of(clrs_framework framework) {
    return framework == CLRS_LIKE_OPENCV5    ? CLRS_LIKE_OPENCV
           : framework == CLRS_LIKE_PILLOW13 ? CLRS_LIKE_PILLOW
                                             : framework;
}

const char* mode_name(clrs_mode mode) {
    static constexpr std::array names{"nearest",  "nearest-exact", "linear", "cubic",
                                      "lanczos",  "box",           "area",   "hamming",
                                      "mitchell", "linear-exact"};
    require(mode >= CLRS_MODE_NEAREST && mode <= CLRS_MODE_LINEAR_EXACT, "mode is ", mode,
            ", which is no clrs_mode");
    return names[mode - CLRS_MODE_NEAREST];
}

}  // namespace clrs
