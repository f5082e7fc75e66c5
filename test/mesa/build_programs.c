// Usage: build_programs FILE...
// Builds each file, whose first line may hold its options, for the first device. It launches
// nothing, so a driver with no hardware will do. After whatever the compiler prints, a line gives
// the file, its kernel's private bytes and the seconds that it took.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static char text[1 << 20];

static void require(int holds, const char* what, const char* detail) {
    if (!holds) {
        printf("failed: %s: %s\n", what, detail);
        exit(1);
    }
}

static double now(void) {
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void build(cl_context context, cl_device_id device, const char* path) {
    FILE* file = fopen(path, "r");
    require(file != NULL, path, "cannot be opened");
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    const char* options = strncmp(text, "// ", 3) == 0 && strstr(text, "-D ") ? text + 3 : "";
    const size_t first_line = strcspn(text, "\n");
    const char* source = text + first_line + 1;
    text[first_line] = '\0';

    const double start = now();
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    cl_kernel kernel = NULL;
    if (clBuildProgram(program, 1, &device, options, NULL, NULL) != CL_SUCCESS ||
        clCreateKernelsInProgram(program, 1, &kernel, NULL) != CL_SUCCESS) {
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof text, text, NULL);
        require(0, path, text);
    }
    cl_ulong private_bytes = 0;
    require(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_PRIVATE_MEM_SIZE,
                                     sizeof private_bytes, &private_bytes, NULL) == CL_SUCCESS,
            path, "its private memory is not known");
    clReleaseKernel(kernel);
    clReleaseProgram(program);
    printf("built %s %lu %.2f\n", path, (unsigned long)private_bytes, now() - start);
}

int main(int count, char** arguments) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    cl_platform_id platform = NULL;
    cl_device_id device = NULL;
    require(clGetPlatformIDs(1, &platform, NULL) == CL_SUCCESS &&
                clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL) == CL_SUCCESS,
            "OpenCL", "no device");
    clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof text, text, NULL);
    printf("device %s\n", text);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    for (int i = 1; i < count; ++i) {
        build(context, device, arguments[i]);
    }
    return 0;
}
