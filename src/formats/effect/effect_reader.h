#pragma once

#include "effect/model.h"
#include "formats/common/image_cache.h"
#include "io/json/json.h"

namespace brazier {

inline constexpr std::string_view kEffectFormat = "brazier-effect";
inline constexpr int kEffectVersion = 1;
inline constexpr std::size_t kMaxEmitters = 1024;
inline constexpr std::size_t kMaxBursts = 256;

/// Reads the root of an effect file.
EffectModel read_effect(const Node& root, ImageCache& images);

/// Refuses at the place in the file that a fault of its model comes from. `included_by` is that of each emitter.
[[noreturn]] void refuse_field(const Node& root, const std::vector<std::optional<std::size_t>>& included_by,
                               const FieldError& error);

}  // namespace brazier
