#include "formats/scene/clip_reader.h"

#include "core/ranges.h"
#include "formats/common/values.h"

namespace brazier::scene {

SceneClip read_clip(const Node& node) {
    constexpr double kLongest = 1e6;
    if (node.is_text()) return {.name = std::string(node.name())};
    Fields fields(node);
    SceneClip clip{.name = std::string(fields["name"].present().name())};
    const auto seconds = [&fields](std::string_view key) {
        const Node field = fields[key];
        return field ? field.number(0, kLongest) : 0;
    };
    clip.options.time = seconds("time");
    read_into(fields["speed"], clip.options.speed, -kFastestClip, kFastestClip);
    read_into(fields["loop"], clip.options.loop);
    clip.options.fade = seconds("fade");
    clip.options.stagger = seconds("stagger");
    fields.refuse_unknown();
    return clip;
}

void check_has_clip(const SceneMesh& mesh, std::string_view name) {
    std::vector<std::string_view> names;
    for (const Rig::Clip& clip : mesh.model ? mesh.model->rig.clips : std::span<const Rig::Clip>()) {
        if (clip.name == name) return;
        names.emplace_back(clip.name);
    }
    fail(ErrorCode::BadFile, "the mesh has no clip ", in_quotes(name), "; ",
         names.empty() ? "it has none" : suggest(name, names));
}

}  // namespace brazier::scene
