// C++17 over clresample.h, which documents each call. Failures throw clresample::Error, so a
// program built without exceptions uses the C header alone.
// OpenCL objects may be raw handles or CLHPP's wrappers; this header does not include CLHPP, so
// it leaves CLHPP's settings to you.
#ifndef CLRESAMPLE_CLRESAMPLE_HPP
#define CLRESAMPLE_CLRESAMPLE_HPP

#include <clresample/clresample.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <initializer_list>
#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace clresample {

using Shape = std::vector<std::int64_t>;

class Error : public std::runtime_error {
public:
    explicit Error(const clrs_error& error)
        : std::runtime_error(error.message), status_(error.status), code_(error.opencl_code) {}

    [[nodiscard]] clrs_status status() const { return status_; }
    [[nodiscard]] cl_int opencl_code() const { return code_; }

private:
    clrs_status status_;
    cl_int code_;
};

// A borrowed OpenCL handle, from the handle itself or from a wrapper such as cl::Buffer.
template <class Raw>
struct Handle {
    Handle(Raw handle = nullptr) : raw(handle) {}
    template <class Wrapper, class = std::enable_if_t<std::is_invocable_r_v<Raw, const Wrapper&>>>
    Handle(const Wrapper& wrapper) : raw(wrapper()) {}

    Raw raw;
};

namespace detail {

template <class Function, class... Arguments>
void call(Function function, Arguments... arguments) {
    clrs_error error;
    if (function(arguments..., &error) != CLRS_OK) {
        throw Error(error);
    }
}

inline void require_one_per_axis(std::uint32_t axes, std::size_t count) {
    for (; axes != 0; axes &= axes - 1) {
        --count;
    }
    if (count != 0) {
        throw Error({CLRS_INVALID, CL_SUCCESS, "give one size or scale for each axis in axes"});
    }
}

}  // namespace detail

struct Tensor : clrs_tensor {
    Tensor(clrs_type element_type, const Shape& lengths, clrs_layout layout = CLRS_LAYOUT_NCHW)
        : clrs_tensor() {
        detail::call(clrs_tensor_init, this, sizeof(clrs_tensor), element_type, layout,
                     static_cast<std::int32_t>(lengths.size()), lengths.data());
    }
    Tensor(const clrs_tensor& tensor) : clrs_tensor(tensor) {}

    static Tensor ggml(clrs_type element_type, const std::int64_t* ne, const std::size_t* nb) {
        clrs_tensor tensor;
        detail::call(clrs_tensor_init_ggml, &tensor, sizeof tensor, element_type, ne, nb);
        return tensor;
    }

    [[nodiscard]] clrs_extent extent() const {
        clrs_extent result;
        detail::call(clrs_tensor_extent, this, &result);
        return result;
    }
};

struct Resize : clrs_resize {
    explicit Resize(clrs_framework like, clrs_mode mode, std::uint32_t flags = 0,
                    std::uint32_t axes = CLRS_AXES_2D)
        : clrs_resize() {
        detail::call(clrs_resize_init, this, sizeof(clrs_resize), like, mode, flags, axes);
    }

    // Both return the destination's shape.
    Shape to_sizes(const clrs_tensor& source, std::uint32_t axes, const Shape& sizes,
                   clrs_fit fit = CLRS_FIT_STRETCH) {
        detail::require_one_per_axis(axes, sizes.size());
        std::array<std::int64_t, CLRS_MAX_RANK> shape{};
        detail::call(clrs_resize_to_sizes, this, &source, axes, sizes.data(), fit, shape.data());
        return {shape.begin(), shape.begin() + source.rank};
    }
    Shape by_scales(const clrs_tensor& source, std::uint32_t axes,
                    const std::vector<double>& scales) {
        detail::require_one_per_axis(axes, scales.size());
        std::array<std::int64_t, CLRS_MAX_RANK> shape{};
        detail::call(clrs_resize_by_scales, this, &source, axes, scales.data(), shape.data());
        return {shape.begin(), shape.begin() + source.rank};
    }
};

struct Sample : clrs_sample {
    explicit Sample(clrs_framework like, clrs_mode mode, clrs_padding outside = CLRS_PADDING_ZEROS,
                    std::uint32_t flags = 0)
        : clrs_sample() {
        detail::call(clrs_sample_init, this, sizeof(clrs_sample), like, mode, outside, flags);
    }
};

struct Memory : clrs_memory {
    Memory() : clrs_memory() {}
    Memory(const clrs_memory& memory) : clrs_memory(memory) {}
    template <class Object, class = std::enable_if_t<std::is_convertible_v<Object, Handle<cl_mem>>>>
    Memory(const Object& memory, std::uint64_t byte_offset = 0)
        : clrs_memory{Handle<cl_mem>(memory).raw, byte_offset, 0, 0} {}

    static Memory image(Handle<cl_mem> memory, std::uint32_t x, std::uint32_t y) {
        Memory result(memory.raw);
        result.origin_x = x;
        result.origin_y = y;
        return result;
    }
};

struct Bindings : clrs_bindings {
    Bindings(const Memory& from, const Memory& to, const Memory& at = {},
             const Memory& scratch_buffer = {})
        : clrs_bindings() {
        clrs_bindings_init(this, sizeof(clrs_bindings));
        source = from;
        destination = to;
        coordinates = at;
        scratch = scratch_buffer;
    }
    Bindings(const clrs_bindings& bindings) : clrs_bindings(bindings) {}
};

struct HostBindings : clrs_host_bindings {
    HostBindings(const void* from, std::size_t from_bytes, void* to, std::size_t to_bytes,
                 const void* at = nullptr, std::size_t at_bytes = 0)
        : clrs_host_bindings() {
        clrs_host_bindings_init(this, sizeof(clrs_host_bindings));
        source = from;
        source_bytes = from_bytes;
        destination = to;
        destination_bytes = to_bytes;
        coordinates = at;
        coordinates_bytes = at_bytes;
    }
};

// Copies share one plan.
class Plan {
public:
    struct Kernel {
        std::string name;
        std::string options;
    };

    // Takes ownership.
    explicit Plan(clrs_plan* plan) : plan_(plan, clrs_plan_release) {}

    [[nodiscard]] clrs_plan* get() const { return plan_.get(); }
    [[nodiscard]] std::uint64_t scratch_bytes() const { return clrs_plan_scratch_bytes(get()); }

    [[nodiscard]] std::vector<Kernel> kernels() const {
        std::vector<Kernel> result;
        result.reserve(clrs_plan_kernel_count(get()));
        for (std::size_t i = 0; i < clrs_plan_kernel_count(get()); ++i) {
            result.push_back({clrs_plan_kernel_name(get(), i), clrs_plan_kernel_options(get(), i)});
        }
        return result;
    }

    // `wait` holds cl_event or cl::Event, and `done` points to one.
    template <class Event = cl_event>
    void enqueue(Handle<cl_command_queue> queue, const Bindings& bindings,
                 const std::vector<Event>& wait = {}, Event* done = nullptr) const {
        std::vector<cl_event> events;
        events.reserve(wait.size());
        for (const Event& event : wait) {
            events.push_back(Handle<cl_event>(event).raw);
        }
        cl_event event = nullptr;
        detail::call(clrs_enqueue, get(), queue.raw, &bindings, static_cast<cl_uint>(events.size()),
                     events.empty() ? nullptr : events.data(), done != nullptr ? &event : nullptr);
        if (done != nullptr) {
            *done = Event(event);
        }
    }
    template <class Event>
    void enqueue(Handle<cl_command_queue> queue, const Bindings& bindings,
                 const std::vector<Event>& wait, std::nullptr_t /*done*/) const {
        enqueue(queue, bindings, wait);
    }
    template <class Event>
    void enqueue(Handle<cl_command_queue> queue, const Bindings& bindings,
                 std::initializer_list<Event> wait, Event* done = nullptr) const {
        enqueue(queue, bindings, std::vector<Event>(wait), done);
    }

    void run(const HostBindings& bindings) const { detail::call(clrs_run, get(), &bindings); }

private:
    std::shared_ptr<clrs_plan> plan_;
};

// What a `supports` call found: true, or the status and message that planning would fail with.
struct Support {
    clrs_status status;
    std::string reason;

    explicit operator bool() const { return status == CLRS_OK; }
};

struct RuntimeOptions : clrs_runtime_options {
    RuntimeOptions() : clrs_runtime_options() {
        clrs_runtime_options_init(this, sizeof(clrs_runtime_options));
    }
};

struct BoundPlan {
    Plan plan;
    Bindings bindings;
};

struct TuneOptions : clrs_tune_options {
    TuneOptions() : clrs_tune_options() { clrs_tune_options_init(this, sizeof(clrs_tune_options)); }
};

// Returns true to stop. What it throws stops the tuning too, and comes out of Runtime::tune.
using TuneCallback = std::function<bool(const clrs_tune_progress&)>;

namespace detail {

// Keeps an exception from crossing the C library.
struct TuneListener {
    const TuneCallback& callback;
    std::exception_ptr thrown;

    static std::int32_t call(void* user, const clrs_tune_progress* progress) {
        auto& self = *static_cast<TuneListener*>(user);
        try {
            return self.callback(*progress) ? 1 : 0;
        } catch (...) {
            self.thrown = std::current_exception();
            return 1;
        }
    }
};

}  // namespace detail

// Copies share one runtime.
class Runtime {
public:
    Runtime(Handle<cl_context> context, Handle<cl_device_id> device,
            const RuntimeOptions& options = {}) {
        clrs_runtime* runtime = nullptr;
        detail::call(clrs_runtime_create, context.raw, device.raw, &options, &runtime);
        runtime_.reset(runtime, clrs_runtime_release);
    }

    static Runtime open(const std::string& selector = "", const RuntimeOptions& options = {}) {
        clrs_runtime* runtime = nullptr;
        detail::call(clrs_runtime_open, selector.c_str(), &options, &runtime);
        return Runtime(runtime);
    }

    [[nodiscard]] clrs_runtime* get() const { return runtime_.get(); }
    [[nodiscard]] cl_context context() const { return clrs_runtime_context(get()); }
    [[nodiscard]] cl_device_id device() const { return clrs_runtime_device(get()); }

    [[nodiscard]] Support supports(const clrs_resize& resize, const clrs_tensor& source,
                                   const clrs_tensor& destination) const {
        return ask(clrs_resize_supports, &resize, &source, &destination);
    }
    [[nodiscard]] Support supports(const clrs_sample& sample, const clrs_tensor& source,
                                   const clrs_tensor& coordinates,
                                   const clrs_tensor& destination) const {
        return ask(clrs_sample_supports, &sample, &source, &coordinates, &destination);
    }
    [[nodiscard]] Support supports_affine_grid(const clrs_sample& sample,
                                               const clrs_tensor& matrices,
                                               const clrs_tensor& grid) const {
        return ask(clrs_affine_grid_supports, &sample, &matrices, &grid);
    }

    [[nodiscard]] Plan plan(const clrs_resize& resize, const clrs_tensor& source,
                            const clrs_tensor& destination) const {
        return make(clrs_resize_plan, &resize, &source, &destination);
    }
    [[nodiscard]] Plan plan(const clrs_sample& sample, const clrs_tensor& source,
                            const clrs_tensor& coordinates, const clrs_tensor& destination) const {
        return make(clrs_sample_plan, &sample, &source, &coordinates, &destination);
    }
    [[nodiscard]] Plan plan_affine_grid(const clrs_sample& sample, const clrs_tensor& matrices,
                                        const clrs_tensor& grid) const {
        return make(clrs_affine_grid_plan, &sample, &matrices, &grid);
    }

    [[nodiscard]] clrs_cache_info cache_info() const {
        clrs_cache_info info;
        detail::call(clrs_cache_get_info, get(), &info, sizeof info);
        return info;
    }
    void clear_cache() const { detail::call(clrs_cache_clear, get()); }

    [[nodiscard]] std::vector<unsigned char> export_cache() const {
        void* bundle = nullptr;
        std::size_t bytes = 0;
        detail::call(clrs_cache_export, get(), &bundle, &bytes);
        const std::unique_ptr<void, void (*)(void*)> owner(bundle, clrs_bundle_free);
        const auto* first = static_cast<const unsigned char*>(bundle);
        return {first, first + bytes};
    }
    void import_cache(const void* bundle, std::size_t bytes) const {
        detail::call(clrs_cache_import, get(), bundle, bytes);
    }

    // A `callback` takes the place of the one in `options`.
    void tune(Handle<cl_command_queue> queue, const std::vector<BoundPlan>& work,
              TuneOptions options = {}, const TuneCallback& callback = {}) const {
        std::vector<const clrs_plan*> plans;
        std::vector<const clrs_bindings*> bindings;
        for (const BoundPlan& bound : work) {
            plans.push_back(bound.plan.get());
            bindings.push_back(&bound.bindings);
        }
        detail::TuneListener listener{callback, nullptr};
        if (callback) {
            options.progress = detail::TuneListener::call;
            options.progress_user = &listener;
        }
        detail::call(clrs_tune, get(), queue.raw, work.size(), plans.data(), bindings.data(),
                     &options);
        if (listener.thrown) {
            std::rethrow_exception(listener.thrown);
        }
    }

private:
    explicit Runtime(clrs_runtime* runtime) : runtime_(runtime, clrs_runtime_release) {}

    template <class Function, class... Arguments>
    Support ask(Function function, Arguments... arguments) const {
        clrs_error error;
        const clrs_status status = function(get(), arguments..., &error);
        return {status, status == CLRS_OK ? "" : error.message};
    }

    template <class Function, class... Arguments>
    Plan make(Function function, Arguments... arguments) const {
        clrs_plan* plan = nullptr;
        detail::call(function, get(), arguments..., &plan);
        return Plan(plan);
    }

    std::shared_ptr<clrs_runtime> runtime_;
};

}  // namespace clresample

#endif
