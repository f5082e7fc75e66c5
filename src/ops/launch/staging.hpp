// A CPU reads and writes images a texel at a time, many times slower than buffers. So its tuned
// launches work on copies of them, which the driver makes in a buffer of the plan's own. PoCL maps
// a large image in place instead.
#pragma once

#include "device/device.hpp"
#include "ops/launch/blueprint.hpp"

#include <mutex>
#include <utility>

namespace clrs {

// `view` is the operand in `slot`, or a turn of it. If that is an image worth copying, this adds
// the copy to the blueprint and makes `view` a buffer. Unless a launch `reads_all` of an input, it
// is worth copying only if it is not much larger than the destination.
void stage_image(const Target& target, Slot slot, bool reads_all, clrs_tensor& view,
                 Blueprint& blueprint);

// Commands that each wait for the one before, because the queue may be out of order.
struct Chain {
    cl_command_queue queue;
    cl_uint wait_count;
    const cl_event* wait_list;
    cl::Event* last;

    void continue_from(cl::Event done) {
        std::swap((*last)(), done());  // assigning would throw if the release failed
        wait_count = 1;
        wait_list = &(*last)();
    }
};

class Staging {
public:
    Staging(const Device& device, const Blueprint& blueprint);

    // One run's use of the buffer. Waiting for a run on another queue could deadlock, so while one
    // is in flight, this has a buffer to itself.
    class Use {
    public:
        Use(Staging& staging, Chain& chain, const Bindings& bindings);
        Use(const Use&) = delete;
        Use& operator=(const Use&) = delete;
        ~Use();

        // Returns the bindings that the launches take.
        Bindings copy_in();
        void copy_out();

    private:
        struct Mapping {
            void* texels = nullptr;
            cl::Buffer buffer;
        };

        void copy(const StagedImage& image, bool inwards);
        // Null if the image has to be copied.
        cl_mem map(const StagedImage& image, Mapping& mapping);
        cl_int unmap(const StagedImage& image, Mapping& mapping);

        const Device& device_;
        const std::vector<StagedImage>& images_;
        Chain& chain_;
        const Bindings& bindings_;
        std::lock_guard<std::mutex> lock_;
        cl::Buffer own_buffer_;
        cl_mem buffer_ = nullptr;
        std::array<Mapping, 3> mappings_;  // for each of images_
    };

private:
    [[nodiscard]] bool is_free_for(cl_command_queue queue) const;
    [[nodiscard]] cl::Buffer make_buffer() const;

    const Device& device_;
    std::vector<StagedImage> images_;
    size_t bytes_;
    cl::Buffer buffer_;
    std::mutex mutex_;
    cl::Event last_use_;
    cl_command_queue last_queue_ = nullptr;
};

}  // namespace clrs
