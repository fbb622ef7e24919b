#pragma once

#include <cstdint>

namespace brazier {

/// Names something in the world that made it, and must not be given to another world. Zero is null. One that outlives
/// its object is stale, and never comes to name another.
template <class Tag>
struct Handle {
    std::uint64_t id = 0;

    explicit operator bool() const { return id != 0; }
    bool operator==(const Handle&) const = default;
};

using Effect = Handle<struct EffectTag>;  ///< A loaded file.
using Play = Handle<struct PlayTag>;      ///< One running copy of an effect.
using Mesh = Handle<struct MeshTag>;
using Material = Handle<struct MaterialTag>;
using Instance = Handle<struct InstanceTag>;  ///< One placed copy of a mesh.
using Light = Handle<struct LightTag>;
using Tween = Handle<struct TweenTag>;

}  // namespace brazier
