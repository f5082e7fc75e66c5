// A chart on which a filter's aliasing, ringing, blur and shift can each be seen.
#include "commands/commands.hpp"
#include "commands/job.hpp"
#include "messages.hpp"

#include <array>
#include <cmath>

namespace clresample::cli {
namespace {

constexpr int panel = 128;
constexpr int strip = panel / 4;
constexpr int chart_width = 2 * panel;
constexpr int chart_height = panel + 2 * strip;
constexpr double pi = 3.14159265358979323846;

using Colour = std::array<double, 3>;

Colour grey(double level) {
    return {level, level, level};
}

Colour black_or_white(int parity) {
    return grey(parity % 2);
}

double from_centre(int position) {
    return position - (panel - 1) / 2.0;
}

// Its rings narrow to two pixels a cycle at the panel's edge.
Colour zone_plate(int x, int y) {
    const double radius = std::hypot(from_centre(x), from_centre(y));
    return grey(0.5 + 0.5 * std::cos(pi * radius * radius / panel));
}

Colour star(int x, int y) {
    constexpr int sectors = 36;
    const double turn = std::atan2(from_centre(y), from_centre(x)) / (2 * pi) + 0.5;
    return black_or_white(static_cast<int>(turn * sectors));
}

Colour colour_bars(int x) {
    const int bits = 7 - x / strip;
    return {1.0 * (bits >> 1 & 1), 1.0 * (bits >> 2 & 1), 1.0 * (bits & 1)};
}

// The squares double from one pixel to eight.
Colour checkers(int x, int y) {
    const int side = 1 << (x / strip);
    return black_or_white(x / side + y / side);
}

Colour colour_at(int x, int y) {
    if (y < panel) {
        return x < panel ? zone_plate(x, y) : star(x - panel, y);
    }
    if (y < panel + strip) {
        return colour_bars(x);
    }
    return x < panel ? checkers(x, y) : grey((x - panel) / (panel - 1.0));
}

}  // namespace

FileReport draw_chart(const std::string& path) {
    const Format format = output_format(path);
    if (format == Format::npy) {
        fail_usage("the chart is a picture: write a .png or .jpg, not ", path);
    }
    Contents chart{format, {CLRS_U8, {chart_height, chart_width, 3}, {}}, {}};
    for (int y = 0; y < chart_height; ++y) {
        for (int x = 0; x < chart_width; ++x) {
            for (const double level : colour_at(x, y)) {
                chart.array.bytes.push_back(static_cast<unsigned char>(std::lround(255 * level)));
            }
        }
    }
    return save(path, std::move(chart));
}

}  // namespace clresample::cli
