#include <algorithm>
#include <brazier/gltf.hpp>

#include "framing.h"
#include "report.h"
#include "subject.h"

namespace cli {
namespace {

class SceneSubject final : public Subject {
public:
    SceneSubject(brazier::World& world, const PlayArgs& args) : world_(world), args_(args) {
        world.update(args.clock);
        load();
    }

    brazier::SceneCamera start(double time, double /*shown_at*/, std::optional<float> aspect) override {
        brazier::SceneCamera camera = chosen_camera(aspect.value_or(1));
        advance(0, time);
        if (args_.camera) camera.viewpoint.position = *args_.camera;
        if (args_.look_at) camera.viewpoint.target = *args_.look_at;
        return camera;
    }

    void advance(double from, double to) override {
        world_.update(to - from);
        for (brazier::Scene& scene : scenes_) scene.update();
    }

    void seek(double time) override {
        for (brazier::Scene& scene : scenes_) scene.restart();
        advance(0, time);
    }

    void reload(double time) override {
        load();
        advance(0, time);
    }

    [[nodiscard]] std::optional<brazier::SceneCamera> minimap() const override {
        const auto own = std::ranges::find(cameras_, "minimap", &brazier::SceneCamera::name);
        if (own != cameras_.end()) return *own;
        return brazier::SceneCamera{.name = {}, .viewpoint = map_box(box())};
    }

private:
    void load() {
        std::vector<brazier::Scene> scenes;
        scenes.reserve(args_.copies);
        for (std::uint32_t copy = 0; copy < args_.copies; ++copy) {
            scenes.emplace_back(world_, args_.input,
                                brazier::SceneOptions{.model_loader = brazier::gltf_loader(),
                                                      .position = place_of(args_, copy, 0),
                                                      .seed = seed_of(args_, copy),
                                                      .clip = args_.clip});
        }
        scenes_ = std::move(scenes);
        if (scenes_.empty()) return;
        const brazier::SceneInfo& info = scenes_.front().info();
        cameras_ = info.cameras;
        presentation_ = {
            .name = info.name,
            .duration = {},
            .files = info.files,
            .warnings = info.warnings,
            .finish = {.background = info.background.value_or(args_.background.value_or(brazier::Finish{}.background)),
                       .exposure = info.exposure,
                       .bloom = info.bloom}};
        for (const brazier::ClipInfo& clip : info.clips) {
            if (clip.name == args_.clip && clip.duration > 0) presentation_.period = clip.duration;
        }
    }

    [[nodiscard]] brazier::Box box() const {
        return world_.scenery().bounds().value_or(
            brazier::Box{.min = {.x = -1, .y = -1, .z = -1}, .max = {.x = 1, .y = 1, .z = 1}});
    }

    [[nodiscard]] brazier::SceneCamera chosen_camera(float aspect) const {
        if (args_.camera_name.empty())
            return cameras_.empty() ? brazier::SceneCamera{.name = {}, .viewpoint = frame_box(box(), aspect)}
                                    : cameras_.front();
        std::string names;
        for (const brazier::SceneCamera& camera : cameras_) {
            if (camera.name == args_.camera_name) return camera;
            names += (names.empty() ? "" : ", ") + printable(camera.name);
        }
        throw UsageError("there is no camera \"" + args_.camera_name + "\"; the scene has " +
                         (names.empty() ? "none" : names));
    }

    brazier::World& world_;
    const PlayArgs& args_;
    std::vector<brazier::Scene> scenes_;
    std::vector<brazier::SceneCamera> cameras_;
};

}  // namespace

std::unique_ptr<Subject> make_scene_subject(brazier::World& world, const PlayArgs& args) {
    return std::make_unique<SceneSubject>(world, args);
}

}  // namespace cli
