#pragma once

#include "host.hpp"

#include <initializer_list>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace clresample::ort {

// A node's attributes. The host shows a node one way when it offers it, and another when it asks
// for its kernel.
class Attributes {
public:
    explicit Attributes(Ort::ConstNode node) : node_(node) {}
    explicit Attributes(Ort::ConstKernelInfo node) : node_(node) {}

    // The operator's version: the opset in which it last changed.
    [[nodiscard]] int version() const;

    [[nodiscard]] bool flag(const char* name) const;
    [[nodiscard]] int64_t integer(const char* name, int64_t fallback) const;
    [[nodiscard]] float number(const char* name, float fallback) const;
    [[nodiscard]] std::string text(const char* name, const char* fallback) const;
    [[nodiscard]] std::vector<int64_t> integers(const char* name) const;
    [[nodiscard]] std::vector<float> numbers(const char* name) const;

    // The value that the attribute's text stands for. The first choice is the default.
    [[nodiscard]] int32_t choice(
        const char* name, std::initializer_list<std::pair<const char*, int32_t>> choices) const;

private:
    template <class Value>
    Value read(const char* name, Value fallback) const;

    std::variant<Ort::ConstNode, Ort::ConstKernelInfo> node_;
};

}  // namespace clresample::ort
