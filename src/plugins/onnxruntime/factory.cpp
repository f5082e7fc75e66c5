// What ONNX Runtime finds when it loads the plugin.
#include "provider.hpp"

#include <cstdlib>
#include <cstring>
#include <map>
#include <memory>
#include <mutex>

namespace clresample::ort {
namespace {

class Factory : public OrtEpFactory {
public:
    explicit Factory(const OrtLogger* logger) : OrtEpFactory(), logger_(logger) {
        ort_version_supported = ORT_API_VERSION;
        GetName = GetVendor = [](const OrtEpFactory*) noexcept { return provider_name; };
        GetVendorId = [](const OrtEpFactory*) noexcept { return uint32_t{0}; };
        GetVersion = [](const OrtEpFactory*) noexcept { return clrs_version(); };
        GetSupportedDevices = list_devices;
        CreateEp = create_provider;
        ReleaseEp = [](OrtEpFactory*, OrtEp* ep) noexcept { delete static_cast<Provider*>(ep); };

        // Tensors stay in the host's memory, so it needs no allocator, transfer or stream.
        CreateAllocator = [](OrtEpFactory*, const OrtMemoryInfo*, const OrtKeyValuePairs*,
                             OrtAllocator** allocator) noexcept { return none(allocator); };
        ReleaseAllocator = [](OrtEpFactory*, OrtAllocator*) noexcept {};
        CreateDataTransfer = [](OrtEpFactory*, OrtDataTransferImpl** transfer) noexcept {
            return none(transfer);
        };
        IsStreamAware = [](const OrtEpFactory*) noexcept { return false; };
    }

private:
    template <class Object>
    static OrtStatus* none(Object** result) {
        *result = nullptr;
        return nullptr;
    }

    // One entry, on the CPU, whatever OpenCL finds later: registering starts no driver, and the
    // same application code runs on a machine that has none.
    static OrtStatus* list_devices(OrtEpFactory* self, const OrtHardwareDevice* const* hardware,
                                   size_t count, OrtEpDevice** devices, size_t room,
                                   size_t* listed) noexcept {
        *listed = 0;
        return guarded([&] {
            for (size_t k = 0; k < count && *listed == 0 && room > 0; ++k) {
                Ort::ConstHardwareDevice device(hardware[k]);
                if (device.Type() == OrtHardwareDeviceType_CPU) {
                    devices[0] = Ort::EpDevice(*self, device).release();
                    *listed = 1;
                }
            }
        });
    }

    static OrtStatus* create_provider(OrtEpFactory* self, const OrtHardwareDevice* const*,
                                      const OrtKeyValuePairs* const*, size_t,
                                      const OrtSessionOptions* session, const OrtLogger* logger,
                                      OrtEp** provider) noexcept {
        return guarded([&] {
            const Options options(session);
            const auto runtime = static_cast<Factory*>(self)->runtime(options, logger);
            *provider = std::make_unique<Provider>(options, runtime, logger).release();
        });
    }

    static void forward_log(void* self, clrs_log_level level, const char* message) {
        log(static_cast<Factory*>(self)->logger_,
            level == CLRS_LOG_WARNING ? ORT_LOGGING_LEVEL_WARNING : ORT_LOGGING_LEVEL_INFO,
            message);
    }

    // Sessions share a runtime, and so its context and compiled programs.
    std::optional<Runtime> runtime(const Options& options, const OrtLogger* session_logger) {
        const std::lock_guard lock(mutex_);
        const std::pair key(options.device, options.cache_dir);
        if (const auto open = runtimes_.find(key); open != runtimes_.end()) {
            return open->second;
        }
        RuntimeOptions settings;
        settings.cache_dir = options.cache_dir.empty() ? nullptr : options.cache_dir.c_str();
        settings.log = forward_log;
        settings.log_user = this;
        try {
            return runtimes_.emplace(key, Runtime::open(options.device, settings)).first->second;
        } catch (const Error& error) {
            const std::string message = std::string("takes no nodes: ") + error.what();
            log(session_logger, ORT_LOGGING_LEVEL_WARNING, message.c_str());
            return std::nullopt;
        }
    }

    const OrtLogger* logger_;
    std::mutex mutex_;
    std::map<std::pair<std::string, std::string>, Runtime> runtimes_;
};

// Error reporting is older than plugins, so any host that gets this far has it.
OrtStatus* refuse_older_host(const OrtApiBase& host) {
    std::array<char, 128> message{};
    std::snprintf(message.data(), message.size(),
                  "%s: built for ONNX Runtime 1.%d or later, but this is %s", provider_name,
                  ORT_API_VERSION, host.GetVersionString());
    return host.GetApi(1)->CreateStatus(ORT_EP_FAIL, message.data());
}

}  // namespace
}  // namespace clresample::ort

#pragma GCC visibility push(default)
extern "C" {

OrtStatus* CreateEpFactories(const char* /*registered_name*/, const OrtApiBase* host,
                             const OrtLogger* logger, OrtEpFactory** factories, size_t room,
                             size_t* count) {
    using namespace clresample::ort;
    *count = 0;
    const OrtApi* api = host->GetApi(ORT_API_VERSION);
    if (api == nullptr) {
        return refuse_older_host(*host);
    }
    Ort::InitApi(api);
    host_minor_version = std::strtol(host->GetVersionString() + std::strlen("1."), nullptr, 10);
    return guarded([&] {
        require(room > 0, "the host has no room for a factory");
        factories[0] = new Factory(logger);
        *count = 1;
    });
}

OrtStatus* ReleaseEpFactory(OrtEpFactory* factory) {
    delete static_cast<clresample::ort::Factory*>(factory);
    return nullptr;
}
}
#pragma GCC visibility pop
