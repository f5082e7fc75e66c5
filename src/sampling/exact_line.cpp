#include "sampling/exact_line.hpp"

#include <cmath>
#include <numeric>
#include <utility>

namespace clrs {

Exact::Exact(double value) {
    add(value);
}

// Carries `value` up through the terms, leaving each addition's rounding error behind.
void Exact::add(double value) {
    size_t kept = 0;
    for (const double term : terms_) {
        const double sum = value + term;
        const double from_term = sum - value;
        const double error = (value - (sum - from_term)) + (term - from_term);
        if (error != 0) {
            terms_[kept++] = error;
        }
        value = sum;
    }
    terms_.resize(kept);
    if (value != 0) {
        terms_.push_back(value);
    }
}

Exact operator+(Exact sum, const Exact& other) {
    for (const double term : other.terms_) {
        sum.add(term);
    }
    return sum;
}

Exact operator*(const Exact& left, const Exact& right) {
    Exact result;
    for (const double a : left.terms_) {
        for (const double b : right.terms_) {
            const double product = a * b;
            result.add(std::fma(a, b, -product));
            result.add(product);
        }
    }
    return result;
}

double Exact::rounded() const {
    return std::accumulate(terms_.begin(), terms_.end(), 0.0);
}

bool Exact::is_coarse() const {
    return terms_.empty() || std::trunc(terms_.front() * 256) == terms_.front() * 256;
}

ExactLine::ExactLine(Exact slope, Exact intercept, Exact divisor)
    : slope_(std::move(slope)),
      intercept_(std::move(intercept)),
      divisor_(std::move(divisor)),
      rounded_slope_(slope_.rounded()),
      rounded_intercept_(intercept_.rounded()),
      rounded_divisor_(divisor_.rounded()),
      coarse_(slope_.is_coarse() && intercept_.is_coarse() && divisor_.is_coarse()) {}

ExactLine ExactLine::plus(const Exact& numerator, const Exact& divisor) const {
    return {slope_ * divisor, intercept_ * divisor + numerator * divisor_, divisor_ * divisor};
}

ExactLine ExactLine::negated() const {
    return {slope_ * -1, intercept_ * -1, divisor_};
}

double ExactLine::floor(int64_t i) const {
    const auto index = static_cast<double>(i);
    const double size = std::abs(rounded_slope_ * index) + std::abs(rounded_intercept_);
    const double estimate = rounded(i);
    const double below = std::floor(estimate);
    // Small multiples of 1 / 256 add without error, and their quotient cannot round up to a whole.
    if (coarse_ && size + rounded_divisor_ < 0x1p44) {
        return below;
    }
    const double error = 0x1p-48 * size / rounded_divisor_;
    if (estimate - below > error && below + 1 - estimate > error) {
        return below;
    }
    const Exact numerator = slope_ * index + intercept_;
    const double nearest = std::round(numerator.rounded() / rounded_divisor_);
    return (numerator - divisor_ * nearest).is_negative() ? nearest - 1 : nearest;
}

}  // namespace clrs
