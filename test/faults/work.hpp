// A resize with a known result, for a host that uses the public API.
#pragma once

#include "device/ramp.hpp"

#include <clresample/clresample.hpp>

#include <algorithm>
#include <cmath>

namespace cl = clrs::cl;

// Each channel is flat, so every filter must reproduce it.
class Work {
public:
    Work(clrs_layout layout, int64_t from, int64_t to, uint32_t flags = 0)
        : resize(CLRS_LIKE_EXACT, CLRS_MODE_LINEAR, flags),
          source_(CLRS_F32, {1, channels, from, from}, layout),
          destination_(CLRS_F32, {1, channels, to, to}, layout),
          in_(pattern(source_)),
          out_(pattern(destination_).size()) {}

    [[nodiscard]] clresample::Plan plan(const clresample::Runtime& runtime) const {
        return runtime.plan(resize, source_, destination_);
    }
    [[nodiscard]] clresample::Support support(const clresample::Runtime& runtime) const {
        return runtime.supports(resize, source_, destination_);
    }

    void run(const clresample::Plan& plan) {
        std::fill(out_.begin(), out_.end(), -1.0F);
        plan.run({in_.data(), bytes(in_), out_.data(), bytes(out_)});
    }

    // Passes the one call of clrs_enqueue, as a function, to `around`.
    template <class Around>
    void enqueue(const clrs::Device& device, const clresample::Plan& plan, const Around& around) {
        std::fill(out_.begin(), out_.end(), -1.0F);
        const cl::Memory from = upload(device, source_, in_);
        const cl::Memory to = upload(device, destination_, out_);
        const cl::Buffer scratch(device.context(), CL_MEM_READ_WRITE, plan.scratch_bytes() + 1);
        cl::Event done;
        around([&] {
            plan.enqueue<cl::Event>(device.queue(), {from, to, {}, scratch}, {}, &done);
        });

        const clrs_extent extent = destination_.extent();
        if (destination_.storage == CLRS_IMAGE2D) {
            device.queue().enqueueReadImage(cl::Image2D(to(), true), CL_TRUE, {0, 0, 0},
                                            {extent.width, extent.height, 1}, 0, 0, out_.data());
        } else {
            device.queue().enqueueReadBuffer(cl::Buffer(to(), true), CL_TRUE, 0, extent.bytes,
                                             out_.data());
        }
    }

    [[nodiscard]] bool is_right() const {
        const std::vector<float> expected = pattern(destination_);
        return std::equal(out_.begin(), out_.end(), expected.begin(),
                          [](float a, float b) { return std::abs(a - b) < 1e-4F; });
    }

    bool runs_right(const clresample::Plan& plan) {
        run(plan);
        return is_right();
    }

    clresample::Resize resize;

private:
    static constexpr int64_t channels = 4;

    static size_t bytes(const std::vector<float>& values) { return values.size() * sizeof(float); }

    // The layouts used here have their channels innermost.
    static std::vector<float> pattern(const clresample::Tensor& tensor) {
        std::vector<float> values(tensor.extent().bytes / sizeof(float));
        for (size_t i = 0; i < values.size(); ++i) {
            values[i] = static_cast<float>(1 + i % channels);
        }
        return values;
    }

    static cl::Memory upload(const clrs::Device& device, const clresample::Tensor& tensor,
                             std::vector<float>& values) {
        if (tensor.storage == CLRS_BUFFER) {
            return cl::Buffer(device.context(), CL_MEM_COPY_HOST_PTR, bytes(values), values.data());
        }
        const clrs_extent extent = tensor.extent();
        return cl::Image2D(device.context(), CL_MEM_COPY_HOST_PTR,
                           cl::ImageFormat(CL_RGBA, CL_FLOAT), extent.width, extent.height, 0,
                           values.data());
    }

    clresample::Tensor source_;
    clresample::Tensor destination_;
    std::vector<float> in_;
    std::vector<float> out_;
};

inline Work buffer_work() {
    return {CLRS_LAYOUT_NHWC, 5, 8};
}

inline Work image_work() {
    return {CLRS_LAYOUT_MNN_IMAGE, 5, 8};
}

// PoCL maps both.
inline Work large_image_work() {
    return {CLRS_LAYOUT_MNN_IMAGE, 96, 128};
}

inline Work wide_filter_work() {
    return {CLRS_LAYOUT_NHWC, 300, 3, CLRS_ANTIALIAS};
}

inline clresample::Runtime runtime_on(const clrs::Device& device) {
    clresample::RuntimeOptions options;
    options.cache_disk_bytes = 0;
    return {device.context(), device.handle(), options};
}
