// Doubles a 2x2 picture as PyTorch's bilinear interpolate does.
#include <clresample/clresample.hpp>

#include <iostream>

int main() try {
    using namespace clresample;
    const std::array<float, 4> in{0, 4, 8, 12};
    std::array<float, 16> out{};

    const Runtime runtime = Runtime::open();
    const Plan plan = runtime.plan(Resize(CLRS_LIKE_TORCH, CLRS_MODE_LINEAR),
                                   Tensor(CLRS_F32, {1, 1, 2, 2}), Tensor(CLRS_F32, {1, 1, 4, 4}));
    plan.run({in.data(), sizeof in, out.data(), sizeof out});

    for (size_t i = 0; i < out.size(); ++i) {
        std::cout << out[i] << (i % 4 == 3 ? '\n' : ' ');
    }
} catch (const clresample::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
