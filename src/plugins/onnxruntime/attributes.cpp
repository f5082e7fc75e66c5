#include "attributes.hpp"

namespace clresample::ort {
namespace {

template <class Value>
void fetch(Ort::ConstOpAttr attribute, Value& value) {
    Ort::ThrowOnError(attribute.GetValue(value));
}

template <class Value>
void fetch(Ort::ConstOpAttr attribute, std::vector<Value>& values) {
    Ort::ThrowOnError(attribute.GetValueArray(values));
}

template <class Value>
void fetch(Ort::ConstKernelInfo node, const char* name, Value& value) {
    value = node.GetAttribute<Value>(name);
}

template <class Value>
void fetch(Ort::ConstKernelInfo node, const char* name, std::vector<Value>& values) {
    values = node.GetAttributes<Value>(name);
}

}  // namespace

template <class Value>
Value Attributes::read(const char* name, Value fallback) const {
    Value value{};
    if (const auto* offered = std::get_if<Ort::ConstNode>(&node_)) {
        Ort::ConstOpAttr attribute;
        if (!offered->GetAttributeByName(name, attribute).IsOK() || attribute == nullptr) {
            return fallback;
        }
        fetch(attribute, value);
        return value;
    }
    try {
        fetch(std::get<Ort::ConstKernelInfo>(node_), name, value);
        return value;
    } catch (const Ort::Exception&) {
        return fallback;  // the host has checked the attribute's type, so it is absent
    }
}

int Attributes::version() const {
    const auto* offered = std::get_if<Ort::ConstNode>(&node_);
    return offered != nullptr ? offered->GetSinceVersion()
                              : std::get<Ort::ConstKernelInfo>(node_).GetOperatorSinceVersion();
}

bool Attributes::flag(const char* name) const {
    return integer(name, 0) != 0;
}

int64_t Attributes::integer(const char* name, int64_t fallback) const {
    return read(name, fallback);
}

float Attributes::number(const char* name, float fallback) const {
    return read(name, fallback);
}

std::string Attributes::text(const char* name, const char* fallback) const {
    return read<std::string>(name, fallback);
}

std::vector<int64_t> Attributes::integers(const char* name) const {
    return read<std::vector<int64_t>>(name, {});
}

std::vector<float> Attributes::numbers(const char* name) const {
    return read<std::vector<float>>(name, {});
}

int32_t Attributes::choice(const char* name,
                           std::initializer_list<std::pair<const char*, int32_t>> choices) const {
    const std::string given = text(name, choices.begin()->first);
    for (const auto& [word, value] : choices) {
        if (given == word) {
            return value;
        }
    }
    throw Ort::Exception(std::string(name) + " " + given + " is not supported",
                         ORT_NOT_IMPLEMENTED);
}

}  // namespace clresample::ort
