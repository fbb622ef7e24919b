// Brazier's own letters, for text that brings no image: round white strokes with a black outline.
#pragma once

#include <memory>
#include <string_view>

#include "brazier/image.hpp"

namespace brazier {

struct StrokeFont {
    /// In the order of the image's frames.
    static constexpr std::string_view kCharacters = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ+-!?.,%:/'";
    static constexpr std::uint32_t kColumns = 8, kRows = 6;

    /// It is made when it is first asked for.
    static const std::shared_ptr<const Image>& image();
};

}  // namespace brazier
