// A program that knows nothing of the plugin: it upscales on whatever ggml finds, and says where.
#include <ggml-cpp.h>

#include <array>
#include <cstdio>
#include <vector>

namespace {

ggml_status upscale(std::vector<ggml_backend_t> backends) {
    const ggml_context_ptr context(ggml_init({1 << 20, nullptr, true}));
    ggml_tensor* source = ggml_new_tensor_1d(context.get(), GGML_TYPE_F32, 2);
    ggml_set_input(source);
    ggml_tensor* result =
        ggml_interpolate(context.get(), source, 4, 1, 1, 1, GGML_SCALE_MODE_BILINEAR);
    ggml_cgraph* graph = ggml_new_graph(context.get());
    ggml_build_forward_expand(graph, result);

    const ggml_backend_sched_ptr scheduler(ggml_backend_sched_new(
        backends.data(), nullptr, static_cast<int>(backends.size()), 16, false, true));
    ggml_backend_sched_alloc_graph(scheduler.get(), graph);
    std::array<float, 4> values{0, 4};
    ggml_backend_tensor_set(source, values.data(), 0, ggml_nbytes(source));
    const ggml_status status = ggml_backend_sched_graph_compute(scheduler.get(), graph);
    ggml_backend_tensor_get(result, values.data(), 0, ggml_nbytes(result));
    std::printf("%g %g %g %g from %s\n", values[0], values[1], values[2], values[3],
                ggml_backend_name(ggml_backend_sched_get_tensor_backend(scheduler.get(), result)));
    return status;
}

}  // namespace

int main() {
    ggml_backend_load_all();
    std::vector<ggml_backend_t> backends;
    for (size_t i = 0; i < ggml_backend_dev_count(); ++i) {
        if (ggml_backend_dev_type(ggml_backend_dev_get(i)) == GGML_BACKEND_DEVICE_TYPE_ACCEL) {
            backends.push_back(ggml_backend_dev_init(ggml_backend_dev_get(i), nullptr));
        }
    }
    backends.push_back(ggml_backend_init_by_type(GGML_BACKEND_DEVICE_TYPE_CPU, nullptr));
    const ggml_status status = upscale(backends);

    for (ggml_backend_t backend : backends) {
        ggml_backend_free(backend);
    }
    while (ggml_backend_reg_count() > 0) {
        ggml_backend_unload(ggml_backend_reg_get(ggml_backend_reg_count() - 1));
    }
    return status == GGML_STATUS_SUCCESS ? 0 : 1;
}
