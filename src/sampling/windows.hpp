// The weights of each output in float64, before the edges of the source are considered.
#pragma once

#include "sampling/axis_request.hpp"
#include "sampling/coordinates.hpp"

#include <cmath>
#include <optional>
#include <vector>

namespace clrs {

// How many source positions the window of one output spans. It can be past every limit.
double window_width(const AxisRequest& axis);

struct Window {
    int64_t first = 0;  // may lie outside the source
    std::vector<double> weights;
    double lost = 0;   // weight that counts towards the total but reaches no pixel
    double error = 0;  // how far off each weight that is not zero may be
};

class Windows {
public:
    explicit Windows(const AxisRequest& axis);

    // Valid until the next call.
    Window& at(int32_t output);
    // The same, or a quicker window with an error.
    Window& estimate(int32_t output);

private:
    struct Bounds {
        double begin = -HUGE_VAL;
        double end = HUGE_VAL;
    };

    [[nodiscard]] Bounds bounds(double x) const;
    [[nodiscard]] double centre(int32_t output) const;
    template <class Weight>
    void fill(double first, const Weight& weight_of);
    template <class Kernel>
    void convolve(int32_t output, const Kernel& kernel);
    void exact_box(int32_t output);
    void float_box(int32_t output);
    void overlap(int32_t output);
    void two_tap_area(int32_t output);
    void pool(int32_t output);

    struct BoxEdges {
        ExactLine left, right;
    };

    AxisRequest axis_;
    double stretch_;
    double radius_;
    Coordinates centres_;
    std::optional<BoxEdges> box_edges_;
    Window window_;
};

}  // namespace clrs
