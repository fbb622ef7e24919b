#include "formats/effect/dependencies.h"

namespace brazier {

Dependencies effect_dependencies(const JsonValue& root) {
    Dependencies dependencies;
    const auto add_texture = [&](const JsonValue& sprite) {
        const JsonValue& texture = sprite["texture"];
        if (!texture) return;
        const JsonValue& named = root["images"][texture.text()];
        dependencies.add(FileRole::ImageFile, named ? named : texture);
    };
    for (const JsonValue& emitter : root["emitters"].items()) {
        add_texture(emitter["sprite"]);
        add_texture(emitter["trail"]["sprite"]);
    }
    return dependencies;
}

}  // namespace brazier
