// Resizes part of a cv::UMat into another as Pillow would, on OpenCV's queue and with no copy.
// OpenCV takes only a GPU unless told otherwise: for PoCL set OPENCV_OPENCL_DEVICE=:CPU:
#include <clresample/clresample.hpp>
#include <opencv2/core.hpp>
#include <opencv2/core/ocl.hpp>

#include <iostream>

namespace {

using namespace clresample;

// For 8-bit pictures.
Tensor describe(const cv::UMat& picture) {
    Tensor tensor(CLRS_U8, {1, picture.channels(), picture.rows, picture.cols}, CLRS_LAYOUT_NHWC);
    tensor.strides[2] = static_cast<std::int64_t>(picture.step[0]);
    return tensor;
}

// The flag tells OpenCV whether its copy on the host goes out of date.
Memory memory_of(const cv::UMat& picture, cv::AccessFlag access) {
    return {static_cast<cl_mem>(picture.handle(access)), picture.offset};
}

}  // namespace

int main() try {
    if (!cv::ocl::useOpenCL()) {
        std::cerr << "OpenCV has no OpenCL device\n";
        return 1;
    }
    const Runtime runtime(static_cast<cl_context>(cv::ocl::Context::getDefault().ptr()),
                          static_cast<cl_device_id>(cv::ocl::Device::getDefault().ptr()));

    cv::Mat drawn(480, 640, CV_8UC3, cv::Scalar::all(0));
    const cv::Rect face(101, 50, 300, 300);
    drawn(face) = cv::Scalar(10, 20, 30);
    cv::UMat photo;
    drawn.copyTo(photo);

    const cv::UMat source = photo(face);
    const cv::UMat thumbnail(64, 64, CV_8UC3);
    const Plan plan = runtime.plan(Resize(CLRS_LIKE_PILLOW, CLRS_MODE_LINEAR), describe(source),
                                   describe(thumbnail));
    const cv::UMat scratch(1, static_cast<int>(plan.scratch_bytes()) + 1, CV_8U);
    plan.enqueue(static_cast<cl_command_queue>(cv::ocl::Queue::getDefault().ptr()),
                 {memory_of(source, cv::ACCESS_READ),
                  memory_of(thumbnail, cv::ACCESS_WRITE),
                  {},
                  memory_of(scratch, cv::ACCESS_RW)});

    std::cout << "mean colour: " << cv::mean(thumbnail.getMat(cv::ACCESS_READ)) << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
