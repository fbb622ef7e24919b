// A seeded series of all that a game does to its plays, under budgets that keep changing.
#pragma once

#include "support/dice.h"
#include "support/support.h"

namespace brazier::test {

class RandomLoad {
public:
    /// Each effect is reloaded from any of `files`, so all must have the number "power".
    RandomLoad(World& world, std::uint32_t seed, std::vector<std::string> files)
        : world_(world), dice_(seed), files_(std::move(files)) {
        for (const std::string& file : files_) effects_.push_back(world.load(file));
    }

    /// Makes one call. Plays of priority 2 and more never give way to its own.
    void act() {
        const std::uint32_t choice = dice_.below(100);
        if (choice < 35) {
            plays_.push_back(world_.play(dice_.among(effects_), options()));
        } else if (choice < 43) {
            world_.set_budget(dice_.among({"", "blended", "few"}),
                              1000 + dice_.below(dice_.one_in(3) ? 100'000 : 2000));
        } else if (choice < 46) {
            world_.set_focus(dice_.one_in(3) ? std::nullopt : std::optional(place()));
        } else if (choice < 48) {
            world_.reload(dice_.among(effects_), dice_.among(files_));
        } else {
            steer(plays_[plays_.size() - 1 - dice_.below(std::min<std::size_t>(plays_.size(), 30))]);
        }
    }

    /// Mostly a frame's, and now and then none or a long one.
    double step() { return dice_.one_in(8) ? dice_.below(3) : dice_.between(0.005, 0.1); }

    /// Stops every play, and lifts the budgets.
    void end() {
        world_.stop_all();
        for (const Effect effect : effects_) world_.unload(effect);
        for (const char* group : {"blended", "few"}) world_.set_budget(group, 1U << 30U);
        world_.set_budget("", WorldOptions{}.particle_budget);
        world_.set_focus(std::nullopt);
    }

private:
    Vec3 place() { return {.x = static_cast<float>(dice_.between(-9, 9)), .y = 0, .z = 0}; }

    PlayOptions options() {
        return {.position = place(),
                .time = dice_.one_in(4) ? dice_.between(-1, 2) : 0,
                .keep = dice_.one_in(8),
                .priority = static_cast<int>(dice_.below(3)) - 1};
    }

    void steer(Play play) {
        switch (dice_.below(12)) {
            case 0: world_.pause(play, dice_.one_in(2)); break;
            case 1: world_.set_speed(play, static_cast<float>(dice_.between(0, 3))); break;
            case 2: world_.seek(play, dice_.between(0, 3)); break;
            case 3: world_.set(play, "power", static_cast<float>(dice_.between(0, 2))); break;
            case 4: world_.hide(play, dice_.one_in(2)); break;
            case 5: world_.stop(play, Stop::Gently); break;
            case 6: world_.stop(play, Stop::Fade); break;
            case 7: plays_.push_back(world_.replace(play, dice_.among(effects_), options())); break;
            case 8:
            case 9: world_.move(play, place()); break;
            default: world_.stop(play);
        }
    }

    World& world_;
    Dice dice_;
    std::vector<std::string> files_;
    std::vector<Effect> effects_;
    std::vector<Play> plays_{Play{}};
};

/// Files with each way of giving birth, analytic and simulated. None reports events.
inline std::vector<std::string> files_for_a_load() {
    const std::array emitters = {
        R"({"emit": {"count": "100 * power"}, "group": "few"}, {"emit": {"rate": "200 * power", "prewarm": 0}})",
        R"({"emit": {"bursts": [{"count": 300}, {"time": 0.7, "count": 20}], "loop": false}, "life": [0.2, 0.6],
            "motion": {"wind": 1}, "sprite": {"blend": "normal"}})",
        R"({"emit": {"perMetre": 40}, "space": "world", "motion": {"wind": 1}},
           {"emit": {"bursts": [{"count": 3, "interval": [0.2, 0.9]}]}, "life": 0.3, "mesh": {"type": "box"}})",
        R"({"emit": {"rate": "20 * power"}, "life": 0.5, "trail": {"length": 0.2}, "triggers": [{"emitter": 1, "on": "death"}]},
           {"emit": {"bursts": [{"count": 30}]}, "life": 0.4, "group": "few"})"};
    std::vector<std::string> files;
    files.reserve(emitters.size());
    for (const char* text : emitters) {
        files.push_back(
            temporary_file(concat("load", files.size(), ".json"),
                           effect_file(text, R"("parameters": {"power": {"default": 1, "min": 0, "max": 2}},)")));
    }
    return files;
}

}  // namespace brazier::test
