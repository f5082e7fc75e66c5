#include "device/program.hpp"

namespace clrs {
namespace {

// PoCL compiles a kernel at launch, once for each local size and once more when the grid is this
// wide. The narrow launch must come first, or it would reuse the wide one's code.
constexpr size_t wide_grid = 65536;
constexpr std::string_view pocl_platform = "Portable Computing Language";

constexpr size_t quoted_log_length = 800;

constexpr std::string_view needs_groups = " needs work-groups of ";
constexpr std::string_view failed_with = " (OpenCL error ";

cl_int code_in(const std::string& message) {
    const size_t at = message.find(failed_with);
    cl_int code = CL_SUCCESS;
    if (at != std::string::npos) {
        std::istringstream(message.substr(at + failed_with.size())) >> code;
    }
    return code;
}

void check(cl_int code, const char* call) {
    if (code != CL_SUCCESS) {
        throw cl::Error(code, call);
    }
}

// No -cl-std: PoCL 7 cannot build image kernels with it, and 1.2 is the default. No warnings: PoCL
// counts them on the host's stderr.
cl_int build(const cl::Program& program, const Device& device, const ProgramSpec& spec) {
    const std::string options = spec.options + " -w";
    return clBuildProgram(program(), 1, &device.handle()(), options.c_str(), nullptr, nullptr);
}

[[noreturn]] void report_build_failure(const cl::Program& program, const Device& device,
                                       const ProgramSpec& spec, cl_int code, const Log& log) {
    const std::string summary =
        concatenate("kernel ", spec.kernel, " did not build", failed_with, code, ")");
    const std::string details = program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device.handle());
    log.warn(summary, " with ", spec.options, ":\n", details);
    throw Refusal(summary + ": " + details.substr(0, quoted_log_length));
}

cl::Memory placeholder(const Device& device, MemoryArgument argument) {
    if (argument == MemoryArgument::buffer) {
        return {};
    }
    const cl_mem_flags access =
        argument == MemoryArgument::read_image ? CL_MEM_READ_ONLY : CL_MEM_WRITE_ONLY;
    return cl::Image2D(device.context(), access, cl::ImageFormat(CL_RGBA, CL_FLOAT), 1, 1);
}

}  // namespace

Refusal::Refusal(const std::string& message)
    : Failure(code_in(message) != CL_SUCCESS ? CLRS_DRIVER_FAILURE : CLRS_UNSUPPORTED, message,
              code_in(message)) {}

bool Refusal::is_of_group_size() const {
    return std::string_view(what()).find(needs_groups) != std::string_view::npos;
}

std::shared_ptr<const Program> Program::compile(const Device& device, const ProgramSpec& spec,
                                                const Log& log) {
    cl::Program program(device.context(), spec.source);
    const cl_int code = build(program, device, spec);
    // After any other failure there may be no log to ask for.
    if (code == CL_BUILD_PROGRAM_FAILURE) {
        report_build_failure(program, device, spec, code, log);
    }
    check(code, "clBuildProgram");
    return std::make_shared<Program>(device, spec, std::move(program));
}

std::shared_ptr<const Program> Program::load(const Device& device, const ProgramSpec& spec,
                                             std::string_view binary) {
    cl::Program program(device.context(), {device.handle()},
                        cl::Program::Binaries{{binary.begin(), binary.end()}});
    check(build(program, device, spec), "clBuildProgram");
    return std::make_shared<Program>(device, spec, std::move(program));
}

Program::Program(const Device& device, ProgramSpec spec, cl::Program built)
    : spec_(std::move(spec)),
      device_(device.handle()),
      program_(std::move(built)),
      kernel_(program_, spec_.kernel.c_str()) {
    check_resources(device);
    launch_idle(device);
}

void Program::check_resources(const Device& device) const {
    const size_t most_items = kernel_.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device_);
    if (spec_.group_size > most_items) {
        throw Refusal(concatenate("kernel ", spec_.kernel, needs_groups, spec_.group_size,
                                  " and the device allows it ", most_items));
    }
    const cl_ulong local_bytes = kernel_.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(device_);
    if (local_bytes > device.capabilities().local_memory_bytes) {
        throw Refusal(concatenate("kernel ", spec_.kernel, " needs ", local_bytes,
                                  " bytes of local memory and the device has ",
                                  device.capabilities().local_memory_bytes));
    }
}

void Program::launch_idle(const Device& device) const {
    std::vector<cl::Memory> placeholders;
    std::vector<cl_mem> memory;
    memory.reserve(spec_.memory_arguments.size());
    for (const MemoryArgument argument : spec_.memory_arguments) {
        memory.push_back(placeholders.emplace_back(placeholder(device, argument))());
    }
    const std::vector<unsigned char> no_work(spec_.parameter_bytes);
    // Not the device's shared queue, where a compile would hold up other threads' runs.
    const cl::CommandQueue queue(device.context(), device_);
    const auto run = [&](size_t groups) {
        launch(queue(), memory.data(), no_work.data(), {groups, 1, 1}, 0, nullptr, nullptr);
        queue.finish();
    };
    try {
        run(1);
    } catch (const cl::Error& failure) {
        // Phones' drivers find only now that a group's registers do not fit.
        if (failure.err() != CL_OUT_OF_RESOURCES && failure.err() != CL_INVALID_WORK_GROUP_SIZE) {
            throw;
        }
        throw Refusal(concatenate("kernel ", spec_.kernel, " did not launch in ", failure.what(),
                                  failed_with, failure.err(), ")"));
    }
    if (device.identity().model.rfind(pocl_platform, 0) == 0) {
        run((wide_grid + spec_.group_size - 1) / spec_.group_size);
    }
}

std::string Program::binary() const {
    // The program was built for one device, so the context's others have no binary.
    for (const auto& bytes : program_.getInfo<CL_PROGRAM_BINARIES>()) {
        if (!bytes.empty()) {
            return {bytes.begin(), bytes.end()};
        }
    }
    return {};
}

void Program::launch(cl_command_queue queue, const cl_mem* memory, const void* parameters,
                     const std::array<size_t, 3>& groups, cl_uint wait_count,
                     const cl_event* wait_list, cl_event* event) const {
    const std::array<size_t, 3> local{spec_.group_size, 1, 1};
    const std::array<size_t, 3> global{groups[0] * spec_.group_size, groups[1], groups[2]};
    const auto count = static_cast<cl_uint>(spec_.memory_arguments.size());

    const std::lock_guard lock(arguments_mutex_);
    for (cl_uint i = 0; i < count; ++i) {
        check(clSetKernelArg(kernel_(), i, sizeof(cl_mem), &memory[i]), "clSetKernelArg");
    }
    check(clSetKernelArg(kernel_(), count, spec_.parameter_bytes, parameters), "clSetKernelArg");
    check(clEnqueueNDRangeKernel(queue, kernel_(), 3, nullptr, global.data(), local.data(),
                                 wait_count, wait_list, event),
          "clEnqueueNDRangeKernel");
}

}  // namespace clrs
