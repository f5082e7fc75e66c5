// An app that never waits for a compiler.
//   app_life prepare BUNDLE   once, on a device like the users': makes the bundle to ship
//   app_life run BUNDLE       at every start: frames of any size, at once, and faster ones later
#include <clresample/clresample.hpp>

#include <chrono>
#include <fstream>
#include <future>
#include <iostream>

namespace {

using namespace clresample;

constexpr int64_t side = 224;

Resize preprocessing(clrs_compile compile) {
    Resize resize(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR);
    resize.compile = compile;
    return resize;
}

Tensor frame_of(int64_t width, int64_t height) {
    return {CLRS_U8, {1, 3, height, width}, CLRS_LAYOUT_NHWC};
}

Tensor model_input() {
    return {CLRS_F32, {1, 3, side, side}};
}

// Any one size prepares them all.
void make_bundle(const Runtime& runtime, const char* path) {
    runtime.prepare(preprocessing(CLRS_COMPILE_ANY), frame_of(1920, 1080), model_input());
    const std::vector<unsigned char> bundle = runtime.export_cache();
    std::ofstream file(path, std::ios::binary);
    file.exceptions(std::ios::failbit | std::ios::badbit);
    file.write(reinterpret_cast<const char*>(bundle.data()), bundle.size()).flush();
}

// Returns the first value of the model's input. The runtime keeps the plans.
float process_frame(const Runtime& runtime, int64_t width, int64_t height) {
    const std::vector<uint8_t> pixels(3 * width * height, 200);
    std::vector<float> input(3 * side * side);
    runtime.run(preprocessing(CLRS_COMPILE_NEVER), frame_of(width, height), model_input(),
                {pixels.data(), pixels.size(), input.data(), input.size() * sizeof(float)});
    return input.front();
}

const char* tier_of(const Runtime& runtime, const Tensor& frame) {
    const Plan plan = runtime.plan(preprocessing(CLRS_COMPILE_NEVER), frame, model_input());
    return plan.kernels().front().tier == CLRS_TIER_TUNED ? "tuned" : "plain";
}

void live(const Runtime& runtime, const char* path) {
    std::ifstream file(path, std::ios::binary);
    const std::vector<char> bundle(std::istreambuf_iterator<char>(file), {});
    runtime.import_cache(bundle.data(), bundle.size());

    // After a driver update the bundle is stale, and this compiles. Otherwise it only loads.
    runtime.prepare(preprocessing(CLRS_COMPILE_ANY), frame_of(1920, 1080), model_input());

    const Tensor frame = frame_of(640, 480);
    const float first = process_frame(runtime, 640, 480);
    std::cout << "first frame: " << first << ", " << tier_of(runtime, frame) << ", "
              << runtime.cache_info().compiled << " compiled\n";

    // The plan is not needed: frames find its program in the cache.
    auto improved = std::async(std::launch::async, [&] {
        return runtime.plan(preprocessing(CLRS_COMPILE_ANY), frame, model_input());
    });
    while (improved.wait_for(std::chrono::milliseconds(33)) != std::future_status::ready) {
        process_frame(runtime, 640, 480);
    }
    improved.get();
    const float later = process_frame(runtime, 640, 480);
    std::cout << "later frame: " << later << ", " << tier_of(runtime, frame) << '\n';
}

}  // namespace

int main(int argc, char** argv) try {
    const std::string step = argc == 3 ? argv[1] : "";
    if (step != "prepare" && step != "run") {
        std::cerr << "usage: app_life prepare|run BUNDLE\n";
        return 2;
    }
    // A real app keeps the disk cache, so that its second start is tuned from the first frame.
    RuntimeOptions options;
    options.cache_disk_bytes = 0;
    (step == "prepare" ? make_bundle : live)(Runtime::open("", options), argv[2]);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
