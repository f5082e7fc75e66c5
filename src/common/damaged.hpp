#pragma once

#include <stdexcept>

namespace clrs {

// Stored bytes that cannot be used. The message completes "it ...".
struct Damaged : std::runtime_error {
    using std::runtime_error::runtime_error;
};

}  // namespace clrs
