#pragma once

#include <future>
#include <vector>

// Starts `count` threads together, and counts those for which `task(index)` is true.
template <class Task>
int count_successes_in_threads(int count, const Task& task) {
    std::promise<void> start;
    const std::shared_future<void> started = start.get_future().share();
    std::vector<std::future<bool>> results;
    results.reserve(count);
    for (int index = 0; index < count; ++index) {
        results.push_back(std::async(std::launch::async, [&task, started, index] {
            started.wait();
            return task(index);
        }));
    }
    start.set_value();
    int successes = 0;
    for (std::future<bool>& result : results) {
        successes += result.get() ? 1 : 0;
    }
    return successes;
}
