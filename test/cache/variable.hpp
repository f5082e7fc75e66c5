#pragma once

#include "platform/platform.hpp"
#include "platform/system.hpp"

// Gives an environment variable a value, or none, and puts it back at the end of the scope.
class Variable {
public:
    explicit Variable(std::string name, const std::string& value = "")
        : name_(std::move(name)), before_(clrs::environment_variable(name_.c_str())) {
        set(value);
    }
    Variable(const Variable&) = delete;
    Variable& operator=(const Variable&) = delete;
    ~Variable() { set(before_); }

    void set(const std::string& value) const {
        clresample::platform::set_variable(name_.c_str(), value);
    }

private:
    std::string name_;
    std::string before_;
};
