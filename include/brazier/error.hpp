#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#include "brazier/export.h"

namespace brazier {

enum class ErrorCode : std::uint8_t {
    BadFile,      ///< A file is missing, unreadable or wrong.
    BadArgument,  ///< A NaN, an unknown name, a value outside its range.
    StaleHandle,  ///< What a handle names has been removed, or never was.
    OverLimit,    ///< More than this device, or Brazier, can hold.
    NoGpu,        ///< No usable adapter.
    GpuFailure,   ///< WebGPU reported an error.
    OutOfMemory,  ///< The GPU's memory, or the world's budget of it, has run out. Unload something, and go on.
};

/// The one exception that Brazier throws, but for std::bad_alloc. Its message names the file, place and cause.
/// A call that is refused for its input has changed nothing.
class BRAZIER_API Error : public std::runtime_error {
public:
    /// Makes an error with a code and a message.
    Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

    /// Says what kind of thing went wrong.
    [[nodiscard]] ErrorCode code() const noexcept { return code_; }

private:
    ErrorCode code_;
};

}  // namespace brazier
