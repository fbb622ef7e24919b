#pragma once

#include <array>
#include <optional>

#include "brazier/handle.hpp"
#include "core/ticks.h"

namespace brazier {

/// The event keys of the latest plays, so that one which arrives again is known.
class RecentEvents {
public:
    [[nodiscard]] std::optional<Play> find(std::uint64_t key, Ticks now) const {
        for (std::size_t back = 1; back <= entries_.size(); ++back) {
            const Entry& entry = entries_[(next_ - back) % entries_.size()];
            if (entry.key == 0 || now - entry.time > kRemembered) break;
            if (entry.key == key) return entry.play;
        }
        return std::nullopt;
    }

    void add(std::uint64_t key, Play play, Ticks now) {
        entries_[next_++ % entries_.size()] = {.key = key, .play = play, .time = now};
    }

    void clear() { entries_.fill({}); }

private:
    static constexpr Ticks kRemembered = Ticks{10} * kTicksPerSecond;

    struct Entry {
        std::uint64_t key = 0;
        Play play;
        Ticks time = 0;
    };

    std::array<Entry, 4096> entries_{};
    std::size_t next_ = 0;
};

}  // namespace brazier
