#pragma once

#include "render/renderer.h"

namespace brazier {

/// For a world on the host's own device. Null in a build without WebGPU.
std::unique_ptr<RendererFactory> default_factory();

}  // namespace brazier
