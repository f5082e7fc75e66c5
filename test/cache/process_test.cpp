#include "cache/process.hpp"
#include "cache/scratch.hpp"
#include "cache/session.hpp"
#include "support/catch.hpp"

#include <deque>
#include <random>
#include <thread>

using namespace clrs;

namespace {

Strings outputs_of_eight(const Scratch& scratch, const Strings& variables) {
    std::deque<Worker> workers;
    for (int i = 0; i < 8; ++i) {
        workers.emplace_back(scratch, "run", variables);
    }
    Strings outputs;
    for (Worker& worker : workers) {
        outputs.push_back(worker.output());
    }
    return outputs;
}

}  // namespace

TEST_CASE("eight processes race on an empty folder, and eight more compile nothing",
          "[processes]") {
    Scratch scratch;
    const Strings variables = GENERATE(false, true) ? without_driver_cache(scratch) : Strings{};
    for (const std::string& output : outputs_of_eight(scratch, variables)) {
        CHECK_THAT(output, Mentions(compiled_once) || Mentions(loaded_once));
    }
    CHECK(scratch.files().size() == 1);
    for (const std::string& output : outputs_of_eight(scratch, variables)) {
        CHECK_THAT(output, Mentions(loaded_once));
    }
}

TEST_CASE("a writer killed at any moment leaves a whole entry, and readers never see a part",
          "[processes]") {
    Scratch scratch;
    Store reader(scratch.settings(0));
    const Key key = item("busy").entry->key;
    std::mt19937 random(5);
    for (int round = 0; round < 20; ++round) {
        reader.clear();
        Worker writer(scratch, "write-until-killed");
        for (int waited = 0; waited < 30'000 && !reader.find(key); ++waited) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        for (auto reads = random() % 20; reads > 0; --reads) {
            CHECK(reader.find(key).has_value());
        }
        CHECK(writer.kill());
        REQUIRE(reader.find(key).has_value());
    }
    CHECK(scratch.warnings.text().empty());
    CHECK(Session(scratch.settings()).gets_right_result());
}
