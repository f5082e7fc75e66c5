#include "device/selection.hpp"

#include "common/failure.hpp"

#include <algorithm>
#include <charconv>
#include <mutex>
#include <optional>

namespace clrs {
namespace {

using Candidates = std::vector<Candidate>;

std::string lower_case(std::string text) {
    for (char& letter : text) {
        letter = std::tolower(letter, std::locale::classic());
    }
    return text;
}

template <class Predicate>
std::optional<size_t> first_where(const Candidates& candidates, const Predicate& matches) {
    const auto found = std::find_if(candidates.begin(), candidates.end(), matches);
    if (found == candidates.end()) {
        return std::nullopt;
    }
    return found - candidates.begin();
}

std::optional<size_t> first_of_type(const Candidates& candidates, cl_device_type type) {
    return first_where(candidates, [&](const Candidate& at) { return (at.type & type) != 0; });
}

std::optional<size_t> first_named(const Candidates& candidates, const std::string& part) {
    return first_where(candidates, [&](const Candidate& at) {
        return lower_case(at.name).find(part) != std::string::npos ||
               lower_case(at.platform).find(part) != std::string::npos;
    });
}

std::optional<size_t> find_device(const Candidates& candidates, const std::string& selector) {
    if (selector.empty()) {
        return first_of_type(candidates, CL_DEVICE_TYPE_GPU)
            .value_or(first_of_type(candidates, CL_DEVICE_TYPE_CPU).value_or(0));
    }
    if (selector == "gpu" || selector == "cpu") {
        return first_of_type(candidates,
                             selector == "gpu" ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU);
    }
    // One or two digits are an index; more are a model's number, such as 4090.
    size_t index = 0;
    const char* end = selector.data() + selector.size();
    if (selector.size() <= 2 && std::from_chars(selector.data(), end, index).ptr == end) {
        return index < candidates.size() ? std::optional(index) : std::nullopt;
    }
    return first_named(candidates, selector);
}

std::vector<cl::Platform> list_platforms() {
    std::vector<cl::Platform> platforms;
    try {
        cl::Platform::get(&platforms);
    } catch (const cl::Error& error) {
        if (error.err() != CL_PLATFORM_NOT_FOUND_KHR) {
            throw;
        }
    }
    if (platforms.empty()) {
        fail(CLRS_NO_DEVICE,
             "no OpenCL platform was found: install your GPU's OpenCL driver, or PoCL");
    }
    return platforms;
}

void add_devices(const cl::Platform& platform, Candidates& candidates) {
    std::vector<cl::Device> devices;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    for (const cl::Device& device : devices) {
        candidates.push_back({platform.getInfo<CL_PLATFORM_NAME>(),
                              device.getInfo<CL_DEVICE_NAME>(), device.getInfo<CL_DEVICE_TYPE>(),
                              device});
    }
}

Candidates list_devices(const Log& log) {
    // PoCL reports no devices to a thread that asks while another is still setting them up.
    static std::mutex listing;
    const std::lock_guard lock(listing);

    Candidates candidates;
    std::exception_ptr trouble;
    for (const cl::Platform& platform : list_platforms()) {
        try {
            add_devices(platform, candidates);
        } catch (const cl::Error& error) {
            // One broken driver must not hide the others.
            log.warn("an OpenCL platform is left out: ", error.what(), " failed with error ",
                     error.err());
            trouble = std::current_exception();
        }
    }
    if (candidates.empty() && trouble) {
        std::rethrow_exception(trouble);
    }
    return candidates;
}

}  // namespace

size_t choose_device(const Candidates& candidates, const std::string& selector) {
    if (candidates.empty()) {
        fail(CLRS_NO_DEVICE, "no OpenCL platform has a device");
    }
    if (const auto index = find_device(candidates, lower_case(selector))) {
        return *index;
    }
    std::string list;
    for (size_t i = 0; i < candidates.size(); ++i) {
        list += concatenate(i == 0 ? "" : ", ", i, ": ", candidates[i].name, " (",
                            candidates[i].platform, ")");
    }
    fail(CLRS_NO_DEVICE, "no OpenCL device matches \"", selector, "\"; the devices are ", list);
}

std::shared_ptr<Device> open_device(const std::string& selector, const Log& log) {
    const Candidates candidates = list_devices(log);
    const cl::Device& handle = candidates[choose_device(candidates, selector)].handle;
    return std::make_shared<Device>(cl::Context(handle), handle);
}

}  // namespace clrs
