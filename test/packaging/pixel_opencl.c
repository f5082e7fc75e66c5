/* Stands for a Pixel phone's libOpenCL-pixel.so: it exports no OpenCL function, and hands out
 * REAL_LIBRARY's once it has been enabled. */
#include <dlfcn.h>
#include <stddef.h>

static void* real;

void enableOpenCL(void) {
    real = dlopen(REAL_LIBRARY, RTLD_NOW | RTLD_LOCAL);
}

void* loadOpenCLPointer(const char* name) {
    return real != NULL ? dlsym(real, name) : NULL;
}
