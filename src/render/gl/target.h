#pragma once

#include "render/gl/api.h"

namespace brazier::gl {

/// The three numbers by which a texture is made. All are zero for an attachment that is absent.
struct TexelFormat {
    Enum internal = 0, layout = 0, type = 0;

    bool operator==(const TexelFormat&) const = default;
};

/// The host's framebuffer, and how it is being drawn into.
struct Target {
    Name framebuffer = 0;
    Enum color_buffer = kNone;  ///< As `glReadBuffer` takes it.
    Int x = 0, y = 0, width = 0, height = 0;
    TexelFormat color, depth;  ///< Of textures that they can be copied to, with several samples or one.
    bool is_linear = false;    ///< It blends light, and not the display's numbers.
    bool signed_depth = true, rows_from_bottom = true;
};

/// Asks about the one that is bound.
Target find_target(const Api& gl);

}  // namespace brazier::gl
