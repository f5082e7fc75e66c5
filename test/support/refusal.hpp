#pragma once

#include "support/catch.hpp"

#include <clresample/clresample.h>

#include <vector>

namespace support {

// The status that a call must fail with, and what its message must name.
struct Refusal {
    clrs_status status;
    std::vector<std::string> mentions;
};

template <class... Texts>
Refusal invalid(const Texts&... mentions) {
    return {CLRS_INVALID, {mentions...}};
}

// `call` takes a clrs_error*, and must fail alike when that is NULL. Returns the message.
template <class Call>
std::string expect_refusal(const Refusal& refusal, const Call& call) {
    clrs_error error{};
    const clrs_status status = call(&error);
    std::string message = error.message;
    INFO("message: " << message);
    CHECK(std::string(clrs_status_name(status)) == clrs_status_name(refusal.status));
    CHECK(error.status == status);
    for (const std::string& text : refusal.mentions) {
        CHECK_THAT(message, Mentions(text));
    }
    CHECK(call(nullptr) == status);
    return message;
}

}  // namespace support
