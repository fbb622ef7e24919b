#pragma once

#include "formats/common/image_cache.h"
#include "formats/effect/value_reader.h"

namespace brazier {

struct ImageSources {
    const Node& named;  ///< The file's "images".
    ImageCache& cache;
};

Emitter read_emitter(const Node& node, ValueReader values, const ImageSources& images);

}  // namespace brazier
