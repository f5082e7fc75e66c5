// What a node would cost if it were left to the CPU provider.
#pragma once

#include "job.hpp"

namespace clresample::ort {

double cpu_provider_microseconds(Ort::ConstNode node, const Job& job);

}  // namespace clresample::ort
