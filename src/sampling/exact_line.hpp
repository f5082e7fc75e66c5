// Exact arithmetic on doubles, so that no rounding error ever decides which pixel is picked.
#pragma once

#include <cstdint>
#include <vector>

namespace clrs {

// A sum of doubles whose bits do not overlap (a floating-point expansion), smallest first.
class Exact {
public:
    Exact(double value = 0);

    friend Exact operator+(Exact sum, const Exact& other);
    friend Exact operator*(const Exact& left, const Exact& right);
    friend Exact operator-(const Exact& left, const Exact& right) { return left + right * -1; }

    [[nodiscard]] double rounded() const;
    [[nodiscard]] bool is_negative() const { return !terms_.empty() && terms_.back() < 0; }
    // Whether it is a multiple of 1 / 256, as whole numbers and the usual scales are.
    [[nodiscard]] bool is_coarse() const;

private:
    void add(double value);

    std::vector<double> terms_;
};

// (slope * i + intercept) / divisor, with a positive divisor.
class ExactLine {
public:
    ExactLine(Exact slope, Exact intercept, Exact divisor);

    [[nodiscard]] ExactLine plus(const Exact& numerator, const Exact& divisor) const;
    [[nodiscard]] ExactLine negated() const;

    [[nodiscard]] double rounded(int64_t i) const {
        return (rounded_slope_ * static_cast<double>(i) + rounded_intercept_) / rounded_divisor_;
    }
    // Exact wherever the result is within 2^40 of zero, which covers every axis.
    [[nodiscard]] double floor(int64_t i) const;

private:
    Exact slope_, intercept_, divisor_;
    double rounded_slope_, rounded_intercept_, rounded_divisor_;
    bool coarse_;
};

}  // namespace clrs
