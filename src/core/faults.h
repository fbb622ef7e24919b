// The two faults that Brazier outlives: a device that is lost, and memory that runs out.
#pragma once

#include <exception>

#include "brazier/error.hpp"

namespace brazier {

/// Thrown by any use of a lost device. It is no `Error`, because it must never reach the host.
struct DeviceLost : std::exception {};

/// Runs `use`, and returns false if the device turned out to be lost.
template <class Use>
bool unless_device_lost(const Use& use) {
    try {
        use();
        return true;
    } catch (const DeviceLost&) {
        return false;
    }
}

/// For a call that has nothing to return without a device.
[[noreturn]] inline void fail_to_read_gpu() {
    throw Error(ErrorCode::GpuFailure, "nothing can be read from the GPU, since the device is lost");
}

/// Runs `grow`, and returns false if it lacked memory or room.
template <class Grow>
bool if_there_is_room(const Grow& grow) {
    try {
        grow();
        return true;
    } catch (const Error& error) {
        if (error.code() != ErrorCode::OutOfMemory && error.code() != ErrorCode::OverLimit) throw;
        return false;
    }
}

}  // namespace brazier
