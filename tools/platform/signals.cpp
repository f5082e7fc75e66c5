#include "platform/signals.hpp"

#include <atomic>
#include <csignal>
#include <stdexcept>

namespace clresample::platform {
namespace {

// The handler may run on any thread. Each side sets its own and then reads the other's.
std::atomic<bool> held{false};
std::atomic<int> waiting{0};

void stop_if_asked() {
    if (const int number = waiting; number != 0) {
        std::signal(number, SIG_DFL);
        std::raise(number);
    }
}

void on_signal(int number) {
    waiting = number;
    if (!held) {
        stop_if_asked();
    }
}

void catch_unless_ignored(int number) {
    if (std::signal(number, on_signal) == SIG_IGN) {
        std::signal(number, SIG_IGN);
    }
}

}  // namespace

void catch_stop_signals() {
    catch_unless_ignored(SIGINT);
    catch_unless_ignored(SIGTERM);
#ifndef _WIN32
    catch_unless_ignored(SIGHUP);
    // Past a limit on file size, a write then fails instead.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

void survive_closed_pipes() {
#ifndef _WIN32
    std::signal(SIGPIPE, SIG_IGN);
#endif
}

HeldSignals::HeldSignals() {
    held = true;
    stop_if_asked();
}

void HeldSignals::check() {
    if (waiting != 0) {
        throw std::runtime_error("interrupted");
    }
}

void HeldSignals::release() {
    held = false;
    stop_if_asked();
}

}  // namespace clresample::platform
