#include "sampling/names.hpp"

#include "common/failure.hpp"

#include <array>

namespace clrs {

const char* framework_name(clrs_framework framework, const char* field) {
    static constexpr std::array names{"exact", "onnxruntime", "torch",  "tflite",
                                      "ggml",  "mnn",         "opencv", "pillow"};
    require(framework >= 0 && framework <= CLRS_LIKE_PILLOW, field, " is ", framework,
            ", which is no clrs_framework");
    return names[framework];
}

const char* mode_name(clrs_mode mode) {
    static constexpr std::array names{"nearest", "nearest-exact", "linear", "cubic",
                                      "lanczos", "box",           "area"};
    require(mode >= CLRS_MODE_NEAREST && mode <= CLRS_MODE_AREA, "mode is ", mode,
            ", which is no clrs_mode");
    return names[mode - CLRS_MODE_NEAREST];
}

}  // namespace clrs
