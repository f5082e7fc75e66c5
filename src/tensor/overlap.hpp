#pragma once

#include <clresample/clresample.h>

#include <cstdint>

namespace clrs {

// Refuses a tensor unless its axes nest, each stride clearing all that the shorter ones cover.
void check_no_self_overlap(const clrs_tensor& tensor, const char* name);

// Whether two buffer tensors, with their elements [0, 0, ...] at these addresses, provably share no
// byte: their spans are apart, or they are different slices of a repeating block.
bool are_disjoint(const clrs_tensor& a, uint64_t a_address, const clrs_tensor& b,
                  uint64_t b_address);

}  // namespace clrs
