#pragma once

#include "formats/common/image_cache.h"
#include "formats/scene/model.h"
#include "formats/scene/names.h"

namespace brazier::scene {

/// Loads the effect that the scene at `document` calls `name`, in whichever format that is.
using EffectLoader = CompiledEffect (*)(std::string_view name, std::string_view document, LoadContext& context);

/// The meshes, materials and effects of one file, by their names.
class Assets {
public:
    /// It fills the lists of `model`. What it is given must outlive it.
    Assets(SceneModel& model, std::string_view path, const SceneOptions& options, EffectLoader load_effect,
           LoadContext& context)
        : model_(model),
          path_(path),
          options_(options),
          load_effect_(load_effect),
          context_(context),
          images_(path, context) {}

    void read_meshes(const Node& meshes);
    void read_materials(const Node& materials);

    [[nodiscard]] Mesh mesh(const Node& name) const;
    /// Null if the field is absent.
    [[nodiscard]] Material material(const Node& name) const;
    /// A built-in's name or a path. Returns its place in the list, reading it if it is new.
    std::size_t effect(const Node& input);
    /// The same, for one that must not loop.
    std::size_t one_shot_effect(const Node& input);
    /// Reads the clip that the objects of a mesh begin with, and returns its place in the list.
    std::size_t first_clip(const Node& node, Mesh mesh);
    /// Without its position and rotation.
    ScenePlay play(Fields& object);

private:
    SceneMesh read_mesh(const Node& node);
    void adopt(std::string_view source, const std::vector<std::string>& files,
               const std::vector<std::string>& warnings);

    SceneModel& model_;
    std::string_view path_;
    const SceneOptions& options_;
    EffectLoader load_effect_;
    LoadContext& context_;
    ImageCache images_;
    NameList mesh_names_, material_names_;
    std::map<std::string, std::size_t> effect_places_;
};

/// Through `SceneOptions::model_loader`. Throws BadFile if there is none.
Model load_model(std::string_view path, const SceneOptions& options, LoadContext& context);

}  // namespace brazier::scene
