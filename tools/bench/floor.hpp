// The speed of memory: the best of a few plain copy kernels, on more data than any cache holds.
#pragma once

#include "bench/workbench.hpp"
#include "bench/workload.hpp"

#include <map>

namespace clresample::bench {

// Each bandwidth is measured at its first use, in bytes read and written per millisecond.
class Floor {
public:
    Floor(Workbench& workbench, double seconds) : workbench_(workbench), seconds_(seconds) {}

    double buffer_bandwidth();

    // In the storage of the workload's destination.
    double bandwidth(const Workload& workload);

private:
    double measure_buffers();
    double measure_images(clrs_type type);
    [[nodiscard]] std::int64_t copied_bytes() const;

    Workbench& workbench_;
    double seconds_;
    double buffer_bandwidth_ = 0;
    std::map<std::size_t, double> image_bandwidths_;  // by element size
};

}  // namespace clresample::bench
