// This program replaces operator new, to count what is allocated.
#pragma once

#include <cstdint>

// Bytes beyond those that were in use when it was made.
class HeapMeter {
public:
    HeapMeter();

    [[nodiscard]] int64_t held() const;
    [[nodiscard]] int64_t peak() const;

private:
    int64_t start_;
};
