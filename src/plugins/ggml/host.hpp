// The ggml that has loaded the plugin.
#pragma once

#include <ggml.h>

#include <string>

namespace clresample::ggml {

// Empty if it is not set.
std::string environment(const char* name);

// Writes "clresample: SUBJECT: DETAIL" to ggml's log.
void log(ggml_log_level level, const char* subject, const char* detail) noexcept;

// Throws unless this is the ggml that the plugin was built for.
void require_matching_host();

}  // namespace clresample::ggml
