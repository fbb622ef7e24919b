#pragma once

#include "formats/effect/value_reader.h"
#include "formats/common/image_cache.h"

namespace brazier {

struct ImageSources {
    const Node& named;  ///< The file's "images".
    ImageCache& cache;
};

Emitter read_emitter(const Node& node, ValueReader values, const ImageSources& images);

}  // namespace brazier
