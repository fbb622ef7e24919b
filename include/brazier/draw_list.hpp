// What the CPU back end makes of a view, for any graphics API to draw. See docs/draw-list.md.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "brazier/math.hpp"
#include "brazier/scenery_list.hpp"
#include "brazier/view.hpp"

namespace brazier {

/// A view that a list is made for.
struct ListView {
    Camera camera{};
    Viewport viewport{};  ///< The part of the target that the list will be drawn into.
    DrawOptions options{};
    /// Metres ahead of the camera of the host's own transparent objects, in any order. No command reaches across one.
    std::span<const float> splits{};
    /// The `revision` of the last list whose textures the host took, or zero if it has none. By default, that of the
    /// last list which gave no number.
    std::optional<std::uint64_t> since{};
    bool signed_depth = false;      ///< The projection's depth runs from -1 to 1, as OpenGL's does.
    bool rows_from_bottom = false;  ///< The viewport, and a fragment's place, count rows upward, as OpenGL does.
    bool has_depth = true;          ///< The target has a depth buffer. Without one, opaque particles are sorted too.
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
    std::uint32_t first = 0, count = 0;  ///< Its range of the list's `records`.
    std::uint32_t vertices = 0;          ///< Of each instance. The shader hides those that a record does not need.
    std::uint32_t mesh = 0;              ///< Zero, or a number for the one mesh that all its records are.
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
    float range = 0;  ///< Metres.
    Vec3 color{};     ///< Linear.
    float size = 0;   ///< Metres. A larger one spreads its light more evenly.
};

/// A light that shines in a cone. Where c is the cosine of the angle from `direction`, it gives `light` times
/// smoothstep(0, 1, c × angle_scale + angle_offset).
struct ListSpotLight {
    ListLight light{};
    Vec3 direction{};                         ///< The way that it shines, with a length of 1.
    float angle_scale = 0, angle_offset = 0;  ///< The cosine at the cone's edge is -angle_offset / angle_scale.
};

/// New texels for a rectangle of one layer and mip level.
struct TexturePatch {
    std::uint32_t x = 0, y = 0, width = 0, height = 0;  ///< In texels of its level.
    std::uint32_t layer = 0, level = 0;                 ///< The layer and mip level, counted from zero.
    std::span<const std::uint8_t> bytes{};              ///< Rows from `y` on, with no padding.
};

/// What has become of a texture since an earlier list.
struct TextureChanges {
    bool is_new = false;  ///< Make it anew at this size. The patches then have all of it that is used.
    std::uint32_t width = 0, height = 0, layers = 0, levels = 0;  ///< Its size in texels, layers and mip levels.
    std::span<const TexturePatch> patches{};                      ///< What to upload before drawing this list.
};

/// All that it points to is valid until the world's next update or list.
struct DrawList {
    std::span<const DrawRecord> records{};         ///< The particles, of which each command draws a range.
    std::span<const DrawCommand> commands{};       ///< In the order of drawing.
    std::span<const ListLight> lights{};           ///< The point lights of particles and scenery that reach the view.
    std::span<const ListSpotLight> spot_lights{};  ///< The scenery's spot lights that may reach the view.
    std::span<const ListInstance> instances{};     ///< The scenery, of which each batch draws a range.
    std::span<const ListBatch> batches{};  ///< The opaque ones, and then the transparent ones from the farthest.

    // What the list's shader binds.
    TextureChanges atlas{};                    ///< RGBA8, in layers: sRGB for a view in the linear colour space.
    TextureChanges looks{};                    ///< RGBA32UI.
    std::span<const std::uint8_t> uniforms{};  ///< The view's uniform block. Its size never changes.
    std::uint64_t revision = 0;                ///< Of the two textures, for the next view's `since`.
    /// Its sprites are large, so each has 18 vertices that fit it closely. `uniforms` says so too.
    bool has_octagons = false;
};

enum class ShaderLanguage : std::uint8_t { Wgsl, Glsl330, GlslEs300 };

/// In WGSL the two are one module, with the entry points `vertex` and `fragment`.
struct ListShader {
    std::string_view vertex{}, fragment{};  ///< The source text of each stage.
};

/// The shader that draws every command of a list. Its text lasts for ever.
[[nodiscard]] BRAZIER_API ListShader list_shader(ShaderLanguage language);

}  // namespace brazier
