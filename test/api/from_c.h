#ifndef CLRESAMPLE_TEST_FROM_C_H
#define CLRESAMPLE_TEST_FROM_C_H

#include <clresample/clresample.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Stretches a row of 2 values to 4, linearly. */
clrs_status stretch_row_in_c(clrs_runtime* runtime, const float* from, float* to,
                             clrs_error* error);

#ifdef __cplusplus
}
#endif

#endif
