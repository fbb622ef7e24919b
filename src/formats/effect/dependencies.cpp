#include "formats/effect/dependencies.h"

namespace brazier {
namespace {

void add_dependencies(Dependencies& dependencies, const JsonValue& root) {
    const auto add_image = [&](const JsonValue& name) {
        if (!name) return;
        const JsonValue& named = root["images"][name.text()];
        dependencies.add(FileRole::ImageFile, named ? named : name);
    };
    const auto add_images = [&](const JsonValue& sprite) {
        for (const JsonValue* holder :
             {&sprite, &sprite["warp"], &sprite["flow"], &sprite["erosion"], &sprite["flipbook"]["motion"]})
            add_image((*holder)["texture"]);
        for (const JsonValue& layer : sprite["layers"].items()) add_image(layer["texture"]);
        for (const JsonValue* name :
             {&sprite["normalMap"], &sprite["sixWay"]["positive"], &sprite["sixWay"]["negative"]})
            add_image(*name);
    };
    for (const JsonValue& emitter : root["emitters"].items()) {
        add_images(emitter["sprite"]);
        add_images(emitter["trail"]["sprite"]);
    }
    for (const JsonValue& inclusion : root["include"].items()) {
        const JsonValue& effect = inclusion["effect"];
        if (effect.text().empty()) {
            add_dependencies(dependencies, effect);
        } else {
            dependencies.add(FileRole::EffectFile, effect);
        }
    }
}

}  // namespace

Dependencies effect_dependencies(const JsonValue& root) {
    Dependencies dependencies;
    add_dependencies(dependencies, root);
    return dependencies;
}

}  // namespace brazier
