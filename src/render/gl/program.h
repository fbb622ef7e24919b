#pragma once

#include "render/gl/objects.h"

namespace brazier::gl {

/// Compiles the list's shader, with its textures on their units and its block at binding 0. It needs a BorrowedState.
/// Throws GpuFailure with the driver's words.
Name make_list_program(const Api& gl, Objects& objects);

}  // namespace brazier::gl
