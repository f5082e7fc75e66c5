#pragma once

// Of every vector in the CPU kernels.
#define LANES 16
