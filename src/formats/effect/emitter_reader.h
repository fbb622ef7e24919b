#pragma once

#include "formats/common/image_cache.h"
#include "formats/effect/value_reader.h"

namespace brazier {

struct ImageSources {
    const Node& named;  ///< The file's "images".
    ImageCache& cache;

    /// The image that a field names. Refuses there, or at its entry among `named`.
    [[nodiscard]] SharedImage get(const Node& name, bool flipped) const;
};

Emitter read_emitter(const Node& node, ValueReader values, const ImageSources& images);

}  // namespace brazier
