#pragma once

#include <cstdint>
#include <optional>

namespace cli {

/// Calls of `operator new` on this thread so far, the library's among them.
std::uint64_t allocations();
std::uint64_t allocations_on_all_threads();
/// In use by the process, the GPU's driver included. Absent where the C library does not say.
std::optional<std::uint64_t> heap_bytes();

}  // namespace cli
