#pragma once

#include <cstdint>
#include <random>
#include <vector>

namespace cases {

// Seeded choices that are the same with every standard library.
class Draw {
public:
    explicit Draw(uint64_t seed) : engine_(seed) {}

    int64_t between(int64_t low, int64_t high) {
        return low + int64_t(engine_() % uint64_t(high - low + 1));
    }
    bool one_in(int64_t count) { return between(1, count) == 1; }

    template <class Value = int32_t>
    Value one_of(const std::vector<Value>& values) {
        return values[between(0, int64_t(values.size()) - 1)];
    }

private:
    std::mt19937_64 engine_;
};

}  // namespace cases
