#include "rig.hpp"

#include <algorithm>

using clrs::LaunchShape;
using rig::Behaviour;
using rig::slow;
using rig::Tuner;

namespace {

// Fastest at four times the built-in height, which is two steps away.
Behaviour likes_height(const LaunchShape& shape, const LaunchShape& usual) {
    if (shape.height > 4 * usual.height) {
        return {slow};
    }
    const int factor = std::max(shape.height / usual.height, 1);
    return {slow / (factor * factor * factor)};
}

rig::Rule when_taller(const Behaviour& behaviour) {
    return [behaviour](const LaunchShape& shape, const LaunchShape& usual) {
        return shape.height > usual.height ? behaviour : Behaviour();
    };
}

}  // namespace

TEST_CASE_METHOD(Tuner, "tuning climbs to the fastest shape and keeps it") {
    tune({likes_height});
    LaunchShape best = built_in;
    best.height *= 4;
    CHECK(cache.tuning(rig::kind).value_or("") == shape_text(best));
    CHECK(warnings.text().empty());

    REQUIRE(reports.size() > 2);
    CHECK(std::is_sorted(reports.begin(), reports.end(),
                         [](auto& a, auto& b) { return a.fraction < b.fraction; }));
    CHECK(reports.front().fraction < 1);
    CHECK(reports.back().fraction == 1);
    CHECK(reports.back().best_seconds > 0);
    CHECK(reports.back().best_seconds < reports.back().default_seconds / 2);
}

TEST_CASE_METHOD(Tuner, "tuning finds phases and a register budget, and drops a budget") {
    // Even its fastest form must outlast the pauses of a busy machine.
    const auto likes_budget = [](int budget) {
        return [budget](const LaunchShape& shape, const LaunchShape&) {
            return Behaviour{8 * slow / (shape.phases == 2 ? 8 : 1) /
                             (shape.registers == budget ? 8 : 1)};
        };
    };
    tune({likes_budget(96)});
    CHECK_THAT(cache.tuning(rig::kind).value_or(""), Mentions("phases=2 registers=96"));
    tune({likes_budget(0)});
    CHECK_THAT(cache.tuning(rig::kind).value_or(""), Mentions("phases=2 registers=0"));
}

TEST_CASE_METHOD(Tuner, "a faster shape that changes the result is left out") {
    SECTION("another value") {
        tune({when_taller({1, rig::length, 8})});
    }
    SECTION("one element not written") {
        tune({when_taller({1, rig::length - 1})});
    }
    CHECK(!cache.tuning(rig::kind));
    CHECK_THAT(warnings.text(), Mentions("spin 4-byte gives another result with group="));
    CHECK(reports.back().best_seconds == reports.back().default_seconds);
}

TEST_CASE_METHOD(Tuner, "a shape that leads to another kernel is not tried") {
    tune({when_taller({1, rig::length, 7, 4, "other"})});
    CHECK(!cache.tuning(rig::kind));
    CHECK(reports.back().default_seconds == 0);
}

TEST_CASE_METHOD(Tuner, "a shape that cannot be planned costs only its own trial") {
    tune({[](const LaunchShape& shape, const LaunchShape& usual) {
        clrs::require(shape.width == usual.width, "no such width");
        return likes_height(shape, usual);
    }});
    CHECK_THAT(warnings.text(), Mentions("no such width"));
    CHECK(target().shape(rig::kind, rig::shapes).height == 4 * built_in.height);
}

TEST_CASE_METHOD(Tuner, "plans of one kind are judged by their time together") {
    tune({when_taller({1}), when_taller({8 * slow})});
    CHECK(!cache.tuning(rig::kind));
    CHECK(reports.back().plan_index == 1);
    CHECK(reports.back().default_seconds > 0);
}

TEST_CASE_METHOD(Tuner, "a bundle holds the winner and its program, and no loser's") {
    const rig::Rule rule = [](const LaunchShape& shape, const LaunchShape& usual) {
        if (shape.height == usual.height) {
            return Behaviour();
        }
        return shape.height > usual.height ? Behaviour{1, rig::length, 7, 8}
                                           : Behaviour{4 * slow, rig::length, 7, 2};
    };
    tune({rule});
    CHECK(cache.info().memory_entries == 3);

    Tuner next_start;
    next_start.cache.import_bundle(cache.export_bundle());
    CHECK(next_start.plan(rule).blueprint().launches.front().program.group_size == 8);
    CHECK(next_start.cache.info().compiled == 0);
}

TEST_CASE_METHOD(Tuner, "stopping keeps the winners so far") {
    stop_at_once = true;
    tune({likes_height});
    CHECK(reports.size() == 1);
    CHECK(target().shape(rig::kind, rig::shapes).height == 2 * built_in.height);
}

TEST_CASE_METHOD(Tuner, "no trial starts when the time is up") {
    options.seconds = 1e-9;
    tune({likes_height});
    CHECK(!cache.tuning(rig::kind));
    REQUIRE(reports.size() == 1);
    CHECK(reports.front().fraction == 1);
}

// The literals are what the first release stores. Never change them.
TEST_CASE_METHOD(Tuner, "stored shapes keep their meaning") {
    const LaunchShape stored{32, 8, 2, 3, 5, 6, 2, 96, 48, 0};
    const std::string text =
        "group=32 rows=2 elements=8 repeats=3 width=5 height=6 phases=2 registers=96 "
        "prefetch=48 ptx=0";
    CHECK(shape_text(stored) == text + " plain=0 run=16 patch=0");
    CHECK(clrs::amend_shape(stored, "registers=0").registers == 0);
    CHECK(shape_text(clrs::amend_shape(built_in, text)) == shape_text(stored));
    CHECK(clrs::tuning_key(device->identity(), rig::kind).name == "tuning spin 4-byte");

    cache.store_tuning(rig::kind, "later=9 group=0 rows=999 height=6 \xff");
    LaunchShape expected = built_in;
    expected.height = 6;
    CHECK(shape_text(target().shape(rig::kind, rig::shapes)) == shape_text(expected));
}
