#pragma once

#include "brazier/host.hpp"
#include "render/renderer.h"

namespace brazier {

/// Tells the host the first time that views give up each kind of thing, to keep the GPU from stalling.
class OverloadLog {
public:
    /// `lights` is the most that a pixel could take otherwise.
    void report(const Host& host, const Overload& overload, std::uint64_t lights);

private:
    bool told_of_resolution_ = false, told_of_dropping_ = false, told_of_lights_ = false, told_of_births_ = false;
};

}  // namespace brazier
