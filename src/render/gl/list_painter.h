#pragma once

#include "brazier/gl.hpp"
#include "render/gl/scene_copy.h"

namespace brazier::gl {

/// Holds the latest list in one context, and draws it.
class ListPainter {
public:
    /// It changes state, so the caller must hold a BorrowedState. `gl` must outlive it.
    ListPainter(const Api& gl, const GlOptions& options);

    /// Lists a view of the target that is bound, and uploads it.
    DrawList prepare(World& world, const GlView& view);
    /// Some of `commands()`.
    void draw(std::span<const DrawCommand> commands);
    /// Has the destructor leave OpenGL alone.
    void forget_objects() { objects_.forget(); }

    [[nodiscard]] std::span<const DrawCommand> commands() const { return commands_; }

private:
    /// OpenGL ES has no views of a texture, so each colour space that is drawn in has a copy of the atlas.
    struct AtlasCopy {
        Texture texture;
        std::uint64_t revision = 0;
    };

    void upload(const DrawList& list);
    /// Brings the copies that a command reads up to date. Returns false if it cannot be drawn.
    bool copy_scene_for(const DrawCommand& command);
    [[nodiscard]] AtlasCopy& atlas() { return space_ == ColorSpace::Linear ? linear_atlas_ : display_atlas_; }

    const Api& gl_;
    GlOptions options_;
    Objects objects_;
    Name program_, vertex_array_, records_, uniforms_;
    AtlasCopy linear_atlas_, display_atlas_;
    Texture looks_, no_depth_;
    SceneCopy depth_, color_;

    // Of the latest list.
    Target target_;
    ColorSpace space_ = ColorSpace::Linear;
    bool reversed_depth_ = false;
    std::vector<DrawCommand> commands_;
    bool has_depth_ = false, has_color_ = false;  ///< The copies are up to date.
};

}  // namespace brazier::gl
