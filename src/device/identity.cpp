#include "device/identity.hpp"

#include "common/failure.hpp"

namespace clrs {
namespace {

// Older Qualcomm drivers name every device "QUALCOMM Adreno(TM)", and give its number only in a
// version such as "OpenCL 2.0 Adreno(TM) 640". Newer ones end the name with it too.
std::string chip_missing_from_name(const std::string& name, const std::string& version) {
    const size_t brand = version.find("Adreno");
    if (brand == std::string::npos) {
        return {};
    }
    std::string brand_word;
    std::string chip;
    std::istringstream(version.substr(brand)) >> brand_word >> chip;
    return name.find(chip) == std::string::npos ? chip : std::string();
}

}  // namespace

DeviceIdentity query_identity(const cl::Device& device) {
    const cl::Platform platform(device.getInfo<CL_DEVICE_PLATFORM>());
    const std::string name = device.getInfo<CL_DEVICE_NAME>();
    const std::string version = device.getInfo<CL_DEVICE_VERSION>();
    return {concatenate(platform.getInfo<CL_PLATFORM_NAME>(), '\n',
                        device.getInfo<CL_DEVICE_VENDOR>(), '\n', name),
            concatenate(platform.getInfo<CL_PLATFORM_VERSION>(), '\n', version, '\n',
                        device.getInfo<CL_DRIVER_VERSION>()),
            chip_missing_from_name(name, version)};
}

}  // namespace clrs
