// Which nodes the plugin takes, and the backend that runs a graph of them.
#pragma once

#include <ggml-backend.h>

namespace clresample::ggml {

constexpr const char* backend_name = "clresample";

// Both need Engine::instance().
bool takes_node(ggml_backend_dev_t device, const ggml_tensor* tensor) noexcept;
ggml_backend_t create_backend(ggml_backend_dev_t device, const char* parameters) noexcept;

}  // namespace clresample::ggml
