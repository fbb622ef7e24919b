#pragma once

#include <memory>
#include <string_view>

#include "brazier/world.hpp"
#include "core/text.h"

namespace brazier {

/// Tells something that refers to a world whether that has been destroyed.
class WorldLink {
public:
    /// `owner` is a literal, such as "registry".
    WorldLink(const World& world, std::string_view owner) : lifetime_(world.lifetime()), owner_(owner) {}

    [[nodiscard]] bool broken() const { return lifetime_.expired(); }
    void check() const {
        if (broken()) fail(ErrorCode::StaleHandle, "the ", owner_, "'s world has been destroyed");
    }

private:
    std::weak_ptr<const void> lifetime_;
    std::string_view owner_;
};

}  // namespace brazier
