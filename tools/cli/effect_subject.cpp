#include "framing.h"
#include "subject.h"

namespace cli {
namespace {

class EffectSubject final : public Subject {
public:
    EffectSubject(brazier::World& world, const PlayArgs& args, bool keep)
        : world_(world), args_(args), effect_(world.load(args.input)), keep_(keep) {
        for (const Setting& setting : args.settings)
            parameters_.push_back({.name = setting.name, .value = setting.value});
        describe();
    }

    brazier::SceneCamera start(double time, double shown_at, std::optional<float> aspect) override {
        brazier::SceneCamera camera;
        if (aspect) camera.viewpoint = frame_effect(world_, effect_, parameters_, args_, *aspect, shown_at);
        world_.update(args_.clock);
        for (std::uint32_t copy = 0; copy < args_.copies; ++copy) {
            plays_.push_back(world_.play(
                effect_,
                {.position = place_of(args_, copy, 0), .seed = seed_of(args_, copy), .time = time, .keep = keep_},
                parameters_));
        }
        return camera;
    }

    void advance(double from, double to) override {
        for (std::size_t copy = 0; args_.velocity && copy < plays_.size(); ++copy)
            world_.move(plays_[copy], place_of(args_, copy, to));
        world_.update(to - from);
    }

    void seek(double time) override {
        for (std::size_t copy = 0; copy < plays_.size(); ++copy) {
            world_.teleport(plays_[copy], place_of(args_, copy, time));
            world_.seek(plays_[copy], time);
        }
    }

    void reload(double /*time*/) override {
        world_.reload(effect_, args_.input);
        describe();
    }

private:
    void describe() {
        const brazier::EffectInfo& info = world_.info(effect_);
        presentation_ = {
            .name = info.name,
            .duration = info.duration,
            .files = info.files,
            .warnings = info.warnings,
            .finish = {.background = args_.background.value_or(brazier::Finish{}.background)},
            .color_space = info.display_space ? brazier::ColorSpace::Display : brazier::ColorSpace::Linear};
    }

    brazier::World& world_;
    const PlayArgs& args_;
    brazier::Effect effect_;
    bool keep_;
    std::vector<brazier::Parameter> parameters_;
    std::vector<brazier::Play> plays_;
};

}  // namespace

std::unique_ptr<Subject> make_effect_subject(brazier::World& world, const PlayArgs& args, bool keep) {
    return std::make_unique<EffectSubject>(world, args, keep);
}

}  // namespace cli
