// Lets temporary files be removed before SIGINT, SIGTERM or SIGHUP ends the process.
#pragma once

namespace clresample::platform {

// Call it before OpenCL is used: a driver may add handlers of its own, which pass signals on.
void catch_stop_signals();

// Makes writing to a closed pipe an error, instead of the end of the process.
void survive_closed_pipes();

// A signal that arrives while this lives takes effect when it dies. One may live at a time.
class HeldSignals {
public:
    HeldSignals();
    HeldSignals(const HeldSignals&) = delete;
    HeldSignals& operator=(const HeldSignals&) = delete;
    ~HeldSignals() { release(); }

    // Throws if a signal is waiting, so that destructors run.
    static void check();
    // Also for a forked process, whose parent does the cleaning.
    static void release();
};

}  // namespace clresample::platform
