#pragma once

#include <cstdint>

namespace brazier {

/// Names something in the world that made it, and must not be given to another world. Zero is null. One that outlives
/// its object is stale, and never comes to name another.
template <class Tag>
struct Handle {
    std::uint64_t id = 0;

    explicit operator bool() const { return id != 0; }
    /// Two handles are equal if their ids are.
    bool operator==(const Handle&) const = default;
};

/// A loaded file.
using Effect = Handle<struct EffectTag>;
/// One running copy of an effect.
using Play = Handle<struct PlayTag>;
using Mesh = Handle<struct MeshTag>;
using Material = Handle<struct MaterialTag>;
/// One placed copy of a mesh.
using Instance = Handle<struct InstanceTag>;
using Light = Handle<struct LightTag>;
using Tween = Handle<struct TweenTag>;

}  // namespace brazier
