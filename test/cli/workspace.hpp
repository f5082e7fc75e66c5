// Runs the real program on files in a temporary folder.
#pragma once

#include "data/array.hpp"
#include "support/catch.hpp"

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

namespace clresample::cli::test {

using Values = std::vector<float>;

struct Outcome {
    int status = -1;
    std::string out;
    std::string err;
};

// While it lives, the current folder is a new and empty one.
class Workspace {
public:
    Workspace();
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    ~Workspace();

private:
    std::filesystem::path previous_;
};

// `arguments` and `before`, which may set limits and variables, are read by the shell. All runs
// share one kernel cache.
Outcome run(const std::string& arguments, const std::string& before = "");

// The same without waiting, and with no signal ignored. Its report goes to `out`, if that is given.
pid_t start(const std::string& arguments, const std::string& before = "", int out = -1);

// Requires success, and reads `output`.
Array run_to(const std::string& output, const std::string& arguments);

// Checks the status and the message, and that no file appeared.
void check_refused(const std::string& arguments, int status, const std::string& cause,
                   const std::string& before = "");

void save_npy(const std::string& path, const Array& array);
Array floats(const Shape& shape, const Values& values);
Array ramp(const Shape& shape);
Values values_of(const Array& array);
void check_close(const Array& array, const Shape& shape, const Values& expected);

// An .npy file of any header and data.
Bytes npy_file(const std::string& dictionary, const Bytes& data, int version = 1);

}  // namespace clresample::cli::test
