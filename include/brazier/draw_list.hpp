// What the CPU back end makes of a view, for any graphics API to draw. See docs/draw-list.md.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "brazier/math.hpp"
#include "brazier/scenery_list.hpp"
#include "brazier/view.hpp"

namespace brazier {

/// A view that a list is made for.
struct ListView {
    Camera camera{};
    Viewport viewport{};
    DrawOptions options{};
    /// Metres ahead of the camera of the host's own transparent objects, in any order. No command reaches across one.
    std::span<const float> splits{};
};

/// A sprite, a segment of a ribbon, a triangle or a mesh, in view space. Brazier's shaders read it as four vectors of
/// four unsigned integers.
struct DrawRecord {
    std::array<std::uint32_t, 16> words{};
};

/// How a fragment's colour S, with alpha A, joins the target's D.
enum class ListBlend : std::uint8_t {
    Premultiplied,  ///< S + D × (1 − A). Additive light has an A of zero.
    Multiply,       ///< D × (1 − S) for colour, and as the last for alpha.
};

/// One instanced draw of triangles, with an instance for each of a range of records.
struct DrawCommand {
    std::uint32_t first = 0, count = 0;
    std::uint32_t vertices = 0;  ///< Of each instance.
    std::uint32_t mesh = 0;      ///< Zero, or a number for the one mesh that all its records are.
    ListBlend blend = ListBlend::Premultiplied;
    bool writes_depth = false;  ///< Every command tests depth.
    bool reads_depth = false;   ///< It may have soft particles, which need the scene's depth as a texture.
    bool reads_color = false;   ///< It is heat distortion, which needs a copy of the scene.
    /// A key for the host's own sorting: it goes after each split that is at least this far away, and before the rest.
    float depth = 0;
};

/// A point light in the world. At a distance d it gives color / (d² + size²), faded to nothing at its range.
struct ListLight {
    Vec3 position{};
    float range = 0;
    Vec3 color{};  ///< Linear.
    float size = 0;
};

/// All that it points to is valid until the world's next update or list.
struct DrawList {
    std::span<const DrawRecord> records{};
    std::span<const DrawCommand> commands{};  ///< In the order of drawing.
    std::span<const ListLight> lights{};      ///< Those of particles and of the scenery that reach the view.
    std::span<const ListInstance> instances{};
    std::span<const ListBatch> batches{};  ///< The opaque ones, and then the transparent ones from the farthest.
};

}  // namespace brazier
