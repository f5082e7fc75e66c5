#include "ops/paths.hpp"

#include <unistd.h>

#include <array>
#include <cstdio>
#include <memory>
#include <set>

namespace cases {
namespace {

// Drivers write what kernels print to the process's standard output.
class CapturedOutput {
public:
    CapturedOutput() {
        std::fflush(stdout);
        dup2(fileno(file_.get()), STDOUT_FILENO);
    }
    CapturedOutput(const CapturedOutput&) = delete;
    CapturedOutput& operator=(const CapturedOutput&) = delete;
    ~CapturedOutput() {
        dup2(saved_, STDOUT_FILENO);
        close(saved_);
    }

    std::set<std::string> words() {
        std::fflush(stdout);
        std::set<std::string> found;
        if (std::fseek(file_.get(), 0, SEEK_SET) == 0) {
            for (std::array<char, 64> word{}; std::fscanf(file_.get(), "%63s", word.data()) == 1;) {
                found.insert(word.data());
            }
        }
        return found;
    }

private:
    std::unique_ptr<FILE, int (*)(FILE*)> file_{std::tmpfile(), std::fclose};
    int saved_ = dup(STDOUT_FILENO);
};

}  // namespace

Outcome expect_path(const Kernels& kernels, const Path& path, const MakeJob& make_job) {
    const bool traces = !path.taken.empty() || !path.avoided.empty();
    // Tracing changes the program. Where compiles are quick, the one that users get runs too.
    if (traces && device_is_gpu()) {
        expect_right(enqueue(make_job(kernels.options())));
    }
    const Job job = make_job(kernels.options(traces));
    Outcome outcome;
    std::set<std::string> taken;
    {
        CapturedOutput output;
        outcome = enqueue(job);
        taken = output.words();
    }
    expect_right(outcome);
    REQUIRE(outcome.kernels.size() == 1);
    CHECK(outcome.kernels[0].name == path.kernel);
    CAPTURE(taken, outcome.kernels[0].options);
    for (const std::string& name : path.taken) {
        CAPTURE(name);
        CHECK(taken.count(name) == 1);
    }
    for (const std::string& name : path.avoided) {
        CAPTURE(name);
        CHECK(taken.count(name) == 0);
    }
    return outcome;
}

void expect_path(const Kernels& kernels, const Path& path, const Resize& resize, const Forms& forms,
                 const std::vector<Shapes>& table) {
    for (const Shapes& shapes : table) {
        CAPTURE(shapes.from, shapes.to);
        expect_path(kernels, path, [&](const JobOptions& options) {
            return resize_job(resize, {forms.from, shapes.from}, {forms.to, shapes.to}, options);
        });
    }
}

void expect_path(const Kernels& kernels, const Path& path, const Sample& sample, const Forms& forms,
                 const std::vector<Shapes>& table) {
    for (const Shapes& shapes : table) {
        CAPTURE(shapes.from, shapes.to);
        const Operand coordinates(f32, coordinates_shape(sample.warp, shapes.to, shapes.to[0]));
        expect_path(kernels, path, [&](const JobOptions& options) {
            return sample_job(sample, {forms.from, shapes.from}, coordinates, {forms.to, shapes.to},
                              options);
        });
    }
}

}  // namespace cases
