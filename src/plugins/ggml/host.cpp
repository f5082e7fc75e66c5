#include "host.hpp"

#include "private_abi.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>

namespace clresample::ggml {
namespace {

// Room for a host whose tables are longer to read zeros.
template <class Object>
struct Padded {
    Object object{};
    std::array<void*, 64> padding{};
};

// Each accessor reads the field that follows a table, so it finds ours only if the lengths agree.
bool tables_have_our_lengths() {
    ggml_backend_reg registry{};
    Padded<ggml_backend_device> device;
    Padded<ggml_backend> backend;
    device.object.registry = &registry;
    backend.object.device = &device.object;
    return ggml_backend_get_device(&backend.object) == &device.object &&
           ggml_backend_dev_backend_reg(&device.object) == &registry;
}

}  // namespace

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

void log(ggml_log_level level, const char* subject, const char* detail) noexcept {
    // ggml's own logger prints every level.
    if (level == GGML_LOG_LEVEL_DEBUG && std::getenv("GGML_CLRESAMPLE_DEBUG") == nullptr) {
        return;
    }
    ggml_log_callback callback = nullptr;
    void* user = nullptr;
    ggml_log_get(&callback, &user);
    std::array<char, 1280> line{};
    std::snprintf(line.data(), line.size(), "clresample: %.200s: %.1024s\n", subject, detail);
    callback(level, line.data(), user);
}

void require_matching_host() {
    // llama.cpp changes tables and operator numbers between two versions, so the commit counts too.
    const std::string built_for = CLRS_GGML_VERSION " (" CLRS_GGML_COMMIT ")";
    const std::string host = std::string(ggml_version()) + " (" + ggml_commit() + ")";
    if (host != built_for) {
        throw std::runtime_error("it was built for ggml " + built_for + ", but this is ggml " +
                                 host + "; build it again for this one");
    }
    if (!tables_have_our_lengths()) {
        throw std::runtime_error("ggml " + host + " has backend tables that it does not know");
    }
}

}  // namespace clresample::ggml
