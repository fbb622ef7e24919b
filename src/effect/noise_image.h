// Images of noise that tile, so that an effect needs no file for them.
#pragma once

#include <memory>

#include "brazier/image.hpp"

namespace brazier {

/// All but the last are grey. That has two channels, for a way to bend or carry other images.
enum class NoiseKind : std::uint8_t { Clouds, Billows, Cells, Veins, Swirl };

/// Each is made when it is first asked for, and runs from black to white.
const std::shared_ptr<const Image>& noise_image(NoiseKind kind);

}  // namespace brazier
