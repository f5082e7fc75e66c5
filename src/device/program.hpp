#pragma once

#include "common/failure.hpp"
#include "device/device.hpp"
#include "device/log.hpp"
#include "device/program_spec.hpp"

#include <array>
#include <memory>
#include <mutex>

namespace clrs {

// The driver cannot build or run a program. The message is all that the cache keeps of it.
class Refusal : public Failure {
public:
    explicit Refusal(const std::string& message);

    [[nodiscard]] bool is_of_group_size() const;
    // A failure to build or to launch may also come from a full disk or a lack of memory.
    [[nodiscard]] bool may_pass() const { return status() == CLRS_DRIVER_FAILURE; }
};

// A built kernel, for which the driver has nothing left to compile.
class Program {
public:
    static std::shared_ptr<const Program> compile(const Device& device, const ProgramSpec& spec,
                                                  const Log& log);

    // Drivers do not check a binary: it must be exactly what binary() returned.
    static std::shared_ptr<const Program> load(const Device& device, const ProgramSpec& spec,
                                               std::string_view binary);

    Program(const Device& device, ProgramSpec spec, cl::Program built);

    [[nodiscard]] const ProgramSpec& spec() const { return spec_; }

    // Empty if the driver keeps none.
    [[nodiscard]] std::string binary() const;

    // `memory` holds one object for each memory argument; a buffer may be null. No count in
    // `groups` may be 0. Safe from many threads.
    void launch(cl_command_queue queue, const cl_mem* memory, const void* parameters,
                const std::array<size_t, 3>& groups, cl_uint wait_count, const cl_event* wait_list,
                cl_event* event) const;

private:
    void check_resources(const Device& device) const;
    void launch_idle(const Device& device) const;

    ProgramSpec spec_;
    cl::Device device_;
    cl::Program program_;
    cl::Kernel kernel_;
    mutable std::mutex arguments_mutex_;
};

}  // namespace clrs
