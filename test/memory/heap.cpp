#include "memory/heap.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <new>

namespace {

int64_t bytes_in_use = 0;
int64_t most_bytes = 0;

struct alignas(std::max_align_t) Header {
    int64_t bytes;
};

}  // namespace

void* operator new(size_t bytes, const std::nothrow_t&) noexcept {
    auto* header = static_cast<Header*>(std::malloc(sizeof(Header) + bytes));
    if (header == nullptr) {
        return nullptr;
    }
    header->bytes = static_cast<int64_t>(bytes);
    bytes_in_use += header->bytes;
    most_bytes = std::max(most_bytes, bytes_in_use);
    return header + 1;
}

void* operator new(size_t bytes) {
    void* block = operator new(bytes, std::nothrow);
    return block != nullptr ? block : throw std::bad_alloc();
}

void operator delete(void* block) noexcept {
    if (block != nullptr) {
        Header* header = static_cast<Header*>(block) - 1;
        bytes_in_use -= header->bytes;
        std::free(header);
    }
}

void operator delete(void* block, size_t) noexcept {
    operator delete(block);
}

HeapMeter::HeapMeter() : start_(bytes_in_use) {
    most_bytes = start_;
}

int64_t HeapMeter::held() const {
    return bytes_in_use - start_;
}

int64_t HeapMeter::peak() const {
    return most_bytes - start_;
}
