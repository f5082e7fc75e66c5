// Usage: host PLUGIN MODEL
// Twice over, registers the plugin with conda-forge's ONNX Runtime, runs the model on the row
// 0 4 with no fallback to the CPU, prints the result and unregisters the plugin.
#include <onnxruntime_cxx_api.h>

#include <array>
#include <iostream>
#include <string_view>

namespace {

void run(Ort::Env& env, const char* model) {
    Ort::SessionOptions options;
    options.AddConfigEntry("session.disable_cpu_ep_fallback", "1");
    for (const Ort::ConstEpDevice& device : env.GetEpDevices()) {
        if (device.EpName() == std::string_view("clresample")) {
            options.AppendExecutionProvider_V2(env, {device}, Ort::KeyValuePairs());
        }
    }
    Ort::Session session(env, model, options);

    std::array<float, 2> row{0, 4};
    const std::array<int64_t, 4> shape{1, 1, 1, 2};
    const auto memory = Ort::MemoryInfo::CreateCpu(OrtDeviceAllocator, OrtMemTypeDefault);
    const auto input =
        Ort::Value::CreateTensor(memory, row.data(), row.size(), shape.data(), shape.size());
    const char* input_name = "x";
    const char* output_name = "t0";
    const auto outputs = session.Run(Ort::RunOptions(), &input_name, &input, 1, &output_name, 1);
    for (size_t k = 0; k < outputs[0].GetTensorTypeAndShapeInfo().GetElementCount(); ++k) {
        std::cout << outputs[0].GetTensorData<float>()[k] << ' ';
    }
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 3) {
        return 2;
    }
    try {
        Ort::Env env;
        for (int round = 0; round < 2; ++round) {
            env.RegisterExecutionProviderLibrary("clresample", argv[1]);
            run(env, argv[2]);
            env.UnregisterExecutionProviderLibrary("clresample");
        }
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
