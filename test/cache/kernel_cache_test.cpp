#include "cache/scratch.hpp"
#include "cache/session.hpp"
#include "device/threads.hpp"
#include "support/catch.hpp"

#include <condition_variable>

using namespace clrs;

TEST_CASE("a program is compiled once, then found in memory, then loaded in a new context") {
    Scratch scratch;
    {
        Session first(scratch.settings());
        const auto program = first.cache.program(ramp::spec());
        CHECK(first.cache.program(ramp::spec()) == program);
        CHECK(first.counts() == compiled_once);
        const clrs_cache_info info = first.cache.info();
        CHECK(info.compile_seconds > 0);
        CHECK(info.memory_entries == 1);
        CHECK(info.disk_entries == 1);
        CHECK(info.memory_bytes == fs::file_size(scratch.file_of(first.key())));
        CHECK(info.disk_bytes == info.memory_bytes);
    }
    Session second(scratch.settings());
    CHECK(second.gets_right_result());
    CHECK(second.gets_right_result());
    CHECK(second.counts() == loaded_once);
    CHECK(second.cache.info().compile_seconds == 0);
    CHECK(scratch.warnings.text().empty());
}

TEST_CASE("the key covers the kernel, source, options, group size, device and driver") {
    const DeviceIdentity device{"phone", "r32"};
    std::vector<ProgramSpec> specs(5, ramp::spec());
    specs[1].kernel = "other";
    specs[2].source.pop_back();
    specs[3].options += " -D MORE";
    specs[4].group_size = 8;
    std::set<std::string> names{file_name(program_key({"tablet", "r32"}, specs[0])),
                                file_name(program_key({"phone", "r33"}, specs[0]))};
    for (const ProgramSpec& spec : specs) {
        names.insert(file_name(program_key(device, spec)));
    }
    CHECK(names.size() == 7);
}

TEST_CASE("sixteen threads on an empty folder compile each program once", "[threads]") {
    Scratch scratch;
    Session session(scratch.settings());
    const auto ask = [&](int index) { return session.gets_right_result(1 + index % 2); };
    CHECK(count_successes_in_threads(16, ask) == 16);
    CHECK(session.counts() == "compiled 2, loaded 0, rejected 0, stale 0");
    CHECK(scratch.files().size() == 2);
}

TEST_CASE("one program's build does not hold up another's", "[threads]") {
    // Each build logs before it ends. Both can be there at once only if they run side by side.
    struct Meeting {
        std::mutex mutex;
        std::condition_variable arrived;
        int present = 0;
        int met = 0;
    } meeting;
    const auto meet = [](void* user, clrs_log_level, const char*) {
        auto& at = *static_cast<Meeting*>(user);
        std::unique_lock lock(at.mutex);
        ++at.present;
        at.arrived.notify_all();
        if (at.arrived.wait_for(lock, std::chrono::seconds(60), [&] { return at.present == 2; })) {
            ++at.met;
        }
    };
    Session session({"", plenty, 0, {meet, &meeting}});
    const auto ask = [&](int index) { return session.gets_right_result(1 + index); };
    CHECK(count_successes_in_threads(2, ask) == 2);
    CHECK(meeting.met == 2);
}

TEST_CASE("a program that is in use survives eviction, clearing and the cache itself") {
    Scratch scratch;
    const auto device = ramp::open_device();
    Session measured(scratch.memory_only(), device);
    measured.cache.program(ramp::spec());
    const uint64_t room_for_one = measured.cache.info().memory_bytes * 3 / 2;

    std::shared_ptr<const Program> program;
    {
        Session session(scratch.memory_only(room_for_one), device);
        program = session.cache.program(ramp::spec(1));
        CHECK(session.gets_right_result(2));
        CHECK(session.cache.info().evicted == 1);
        session.cache.clear();
        CHECK(session.cache.info().memory_entries == 0);
    }
    CHECK(ramp::is_right(*device, *program));
}

TEST_CASE("with no memory a program is loaded each time, and with no folder too, compiled") {
    Scratch scratch;
    const bool has_folder = GENERATE(true, false);
    Session session(has_folder ? scratch.settings(0) : scratch.memory_only(0));
    CHECK(session.gets_right_result());
    CHECK(session.gets_right_result());
    const clrs_cache_info info = session.cache.info();
    CHECK(info.compiled == (has_folder ? 1 : 2));
    CHECK(info.loaded == (has_folder ? 1 : 0));
    CHECK(info.memory_entries == 0);
    CHECK(fs::exists(scratch.folder) == has_folder);
}

TEST_CASE("a program that the device cannot run is not compiled again") {
    Scratch scratch;
    Session first(scratch.settings());
    ProgramSpec spec = ramp::spec();
    spec.group_size = first.device->capabilities().max_group_size * 2;
    CHECK_THROWS_AS(first.cache.program(spec), Refusal);
    CHECK_THROWS_AS(first.cache.program(spec), Refusal);
    CHECK(first.counts() == compiled_once);

    Session second(scratch.settings());
    CHECK_THROWS_WITH(second.cache.program(spec), Mentions("needs work-groups of"));
    CHECK(second.cache.info().compiled == 0);
}

TEST_CASE("a build that fails does so for every thread, and only a tuned one is remembered",
          "[threads]") {
    Scratch scratch;
    Session session(scratch.settings());
    ProgramSpec spec = ramp::spec();
    spec.source = "#error broken";
    spec.is_plain = GENERATE(true, false);
    const auto fails = [&](int) {
        return failure_of([&] { session.cache.program(spec); }).status() == CLRS_DRIVER_FAILURE;
    };
    CHECK(count_successes_in_threads(3, fails) == 3);
    CHECK(session.cache.info().memory_entries == (spec.is_plain ? 0 : 1));
    CHECK(session.gets_right_result());
}

TEST_CASE("tuning records are kept in memory, on disk and in bundles") {
    Scratch scratch;
    Session first(scratch.settings());
    CHECK_FALSE(first.cache.tuning("rows").has_value());
    first.cache.store_tuning("rows", "4");
    first.cache.store_tuning("rows", "8");
    CHECK(first.cache.tuning("rows").value() == "8");
    CHECK(Session(scratch.settings()).cache.tuning("rows").value() == "8");

    Session elsewhere(scratch.memory_only());
    CHECK_FALSE(elsewhere.cache.tuning("rows").has_value());
    elsewhere.cache.import_bundle(first.cache.export_bundle());
    CHECK(elsewhere.cache.tuning("rows").value() == "8");

    first.cache.clear();
    CHECK_FALSE(first.cache.tuning("rows").has_value());
}

TEST_CASE("a tuning record belongs to a device, whatever its driver") {
    CHECK(file_name(tuning_key({"phone", "r32"}, "rows")) ==
          file_name(tuning_key({"phone", "r33"}, "rows")));
    CHECK(file_name(tuning_key({"phone", "r32"}, "rows")) !=
          file_name(tuning_key({"tablet", "r32"}, "rows")));
}

TEST_CASE("a missing tuning record is looked for on disk once") {
    Scratch scratch;
    Session session(scratch.settings());
    CHECK_FALSE(session.cache.tuning("rows").has_value());
    Session(scratch.settings()).cache.store_tuning("rows", "8");
    CHECK_FALSE(session.cache.tuning("rows").has_value());
}
