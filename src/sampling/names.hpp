// Names of the API's enum values, for messages. Each call refuses a value that has none.
#pragma once

#include <clresample/clresample.h>

namespace clrs {

const char* framework_name(clrs_framework framework, const char* field);
const char* mode_name(clrs_mode mode);

// The framework whose rules a later release follows, except where it is named.
clrs_framework family_of(clrs_framework framework);

}  // namespace clrs
