// Stands between this program and OpenCL: it counts references, fails calls and changes answers.
// For one thread.
#pragma once

#include <clresample/clresample.h>

#include <any>
#include <functional>
#include <map>
#include <string>

namespace driver {

constexpr cl_int injected_error = CL_OUT_OF_RESOURCES;

// Makes the call with this number fail, counting from 1. A release still takes effect.
void fail_call(int number);

// Returns the name of the call that was made to fail, or "" if there were too few calls.
std::string stop_failing();

// Creations and retains less releases, for each handle or mapping where that is not 0.
std::map<const void*, int> references();

// While it lives, clGetDeviceInfo gives this answer.
class Answer {
public:
    Answer(cl_device_info question, std::string bytes);
    template <class Number>
    Answer(cl_device_info question, Number value)
        : Answer(question, std::string(reinterpret_cast<const char*>(&value), sizeof value)) {}
    Answer(const Answer&) = delete;
    Answer& operator=(const Answer&) = delete;
    ~Answer();

private:
    cl_device_info question_;
};

// By the function's address.
std::map<void*, std::any>& replacements();

// While it lives, calls of the function go to `body`, whose own calls of it go to the driver.
class Replacement {
public:
    template <class Function, class Body>
    Replacement(Function* function, const Body& body)
        : function_(reinterpret_cast<void*>(function)) {
        replacements()[function_] = std::function<Function>(body);
    }
    Replacement(const Replacement&) = delete;
    Replacement& operator=(const Replacement&) = delete;
    ~Replacement() { replacements().erase(function_); }

private:
    void* function_;
};

}  // namespace driver
