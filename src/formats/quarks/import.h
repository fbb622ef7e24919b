// three.quarks exports are translated into effect files, so that nothing else knows of their quirks.
#pragma once

#include "formats/common/image_cache.h"
#include "io/json/json.h"

namespace brazier {

struct QuarksImport {
    std::string effect_text;
    std::vector<std::string> warnings;  ///< Each names an emitter and what it loses, or a misspelt key.
};

enum class Layout : std::uint8_t { Compact, Readable };

QuarksImport import_quarks(Document& document, ImageCache& images, Layout layout);

}  // namespace brazier
