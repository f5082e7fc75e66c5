#include "ops/tune/runner.hpp"

#include "cache/digest.hpp"
#include "tensor/tensor.hpp"

#include <chrono>
#include <cmath>

namespace clrs {
namespace {

// Long enough to hide a phone's latency at both ends of a run.
constexpr double shortest_run_seconds = 0.005;

// Kernels take other paths at other addresses, so the copy keeps the destination's low bits.
constexpr uint64_t kept_alignment = 256;

constexpr char poison = 0x5a;

// Of the largest value: over bf16's last bit, and far under what a wrong pixel gives.
constexpr double rounding_tolerance = 1.0 / 64;

bool differ_by_rounding(const std::string& a, const std::string& b, clrs_type type) {
    const ElementType& element = element_type(type);
    if (!element.can_blend) {
        return a == b;
    }
    const auto size = static_cast<size_t>(element.size);
    double largest = 0;
    double difference = 0;
    for (size_t at = 0; at < a.size(); at += size) {
        const double first = element_value(type, &a[at]);
        const double second = element_value(type, &b[at]);
        if (!std::isfinite(first) || !std::isfinite(second)) {
            continue;  // sampling's tiers need not spread a hole alike
        }
        const bool is_gap = std::count(&a[at], &a[at] + size, poison) == element.size;
        largest = std::max(largest, is_gap ? 0 : std::abs(first));
        difference = std::max(difference, std::abs(first - second));
    }
    return difference <= std::max(largest * rounding_tolerance, element.is_integer ? 1.0 : 0.0);
}

}  // namespace

Runner::Runner(Plan plan, cl::CommandQueue queue, const Bindings& bindings)
    : plan_(std::move(plan)),
      queue_(std::move(queue)),
      out_of_order_(
          (queue_.getInfo<CL_QUEUE_PROPERTIES>() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0),
      scratch_(plan_.make_scratch()),
      bindings_(bindings) {
    bindings_[Slot::scratch] = {scratch_(), 0, 0, 0};
}

double Runner::run(const Bindings& bindings, int launches) const {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    try {
        for (int i = 0; i < launches; ++i) {
            plan_.enqueue(queue_(), bindings, 0, nullptr, nullptr);
            if (out_of_order_) {
                queue_.enqueueBarrierWithWaitList();
            }
        }
    } catch (...) {
        clFinish(queue_());
        throw;
    }
    queue_.finish();
    return std::chrono::duration<double>(Clock::now() - start).count();
}

double Runner::seconds() {
    if (launches_in_run_ == 0) {
        // The first launch pays for the first touch of the memory.
        static_cast<void>(run(bindings_, 1));
        launches_in_run_ = 1;
    }
    double elapsed = run(bindings_, launches_in_run_);
    while (elapsed < shortest_run_seconds) {
        launches_in_run_ *= 2;
        elapsed = run(bindings_, launches_in_run_);
    }
    return elapsed / launches_in_run_;
}

std::string Runner::result_in(const Operand& operand) const {
    const clrs_tensor& tensor = operand.tensor;
    const clrs_extent extent = extent_of(tensor);
    const uint64_t skipped = (bindings_[operand.slot].offset - extent.offset) % kept_alignment;
    std::string bytes(static_cast<size_t>(skipped + extent.bytes), poison);

    const cl::Context& context = plan_.device().context();
    const auto run_into = [&](const cl::Memory& copy) {
        Bindings bindings = bindings_;
        bindings[operand.slot] = {copy(), skipped + extent.offset, 0, 0};
        static_cast<void>(run(bindings, 1));
    };
    if (is_image(tensor)) {
        const cl_image_format format = tensor.image_format;
        const cl::Image2D copy(context, CL_MEM_WRITE_ONLY | CL_MEM_COPY_HOST_PTR,
                               {format.image_channel_order, format.image_channel_data_type},
                               extent.width, extent.height, 0, bytes.data());
        run_into(copy);
        queue_.enqueueReadImage(
            copy, CL_TRUE, {0, 0, 0},
            {static_cast<size_t>(extent.width), static_cast<size_t>(extent.height), 1}, 0, 0,
            bytes.data());
    } else {
        const cl::Buffer copy(context, CL_MEM_WRITE_ONLY | CL_MEM_COPY_HOST_PTR, bytes.size(),
                              bytes.data());
        run_into(copy);
        queue_.enqueueReadBuffer(copy, CL_TRUE, 0, bytes.size(), bytes.data());
    }
    return bytes;
}

bool Runner::agrees_to_rounding(const Runner& other) const {
    const Operands& operands = plan_.blueprint().operands;
    return std::all_of(operands.begin(), operands.end(), [&](const Operand& operand) {
        return !operand.is_written() ||
               differ_by_rounding(result_in(operand), other.result_in(operand),
                                  operand.tensor.type);
    });
}

uint64_t Runner::result_digest() const {
    std::string digests;
    for (const Operand& operand : plan_.blueprint().operands) {
        digests += operand.is_written() ? hexadecimal(digest(result_in(operand))) : "";
    }
    return digest(digests);
}

}  // namespace clrs
