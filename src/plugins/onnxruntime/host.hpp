// ONNX Runtime's API, which the host hands over at load time: the plugin does not link the host.
#pragma once

#define ORT_API_MANUAL_INIT
#include <onnxruntime_cxx_api.h>

#include <clresample/clresample.hpp>

#include <array>
#include <cstdio>
#include <exception>
#include <string>

namespace clresample::ort {

constexpr const char* provider_name = "clresample";

// Set when the plugin is loaded.
inline long host_minor_version = 0;

inline OrtErrorCode host_code(clrs_status status) {
    switch (status) {
        case CLRS_INVALID:
        case CLRS_OVER_LIMIT:
            return ORT_INVALID_ARGUMENT;
        case CLRS_UNSUPPORTED:
            return ORT_NOT_IMPLEMENTED;
        default:
            return ORT_EP_FAIL;
    }
}

inline OrtStatus* host_status(OrtErrorCode code, const char* cause) noexcept {
    std::array<char, sizeof(clrs_error) + 16> message{};
    std::snprintf(message.data(), message.size(), "%s: %s", provider_name, cause);
    return Ort::GetApi().CreateStatus(code, message.data());
}

// Every call from the host goes through this, so that no exception reaches it.
template <class Body>
OrtStatus* guarded(const Body& body) noexcept {
    try {
        body();
        return nullptr;
    } catch (const Error& error) {
        return host_status(host_code(error.status()), error.what());
    } catch (const Ort::Exception& error) {
        return host_status(error.GetOrtErrorCode(), error.what());
    } catch (const std::exception& error) {
        return host_status(ORT_EP_FAIL, error.what());
    }
}

inline void require(bool condition, const std::string& otherwise) {
    if (!condition) {
        throw Ort::Exception(otherwise, ORT_INVALID_ARGUMENT);
    }
}

inline void log(const OrtLogger* logger, OrtLoggingLevel level, const char* message) noexcept {
    const OrtApi& api = Ort::GetApi();
    api.ReleaseStatus(api.Logger_LogMessage(logger, level, message, ORT_TSTR("clresample"), 0, ""));
}

}  // namespace clresample::ort
