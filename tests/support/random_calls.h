// Random series of calls, against models that are too simple to be wrong. Stale handles stay in the draw.
#pragma once

#include <map>

#include "support/dice.h"
#include "support/support.h"

namespace brazier::test {

/// Steps and speeds are powers of two, so the model's sums are exact.
struct PlayModel {
    std::uint32_t kind = 0;
    double time = 0, speed = 1;
    std::optional<double> stopped_at{};
    bool paused = false, keep = false;
    float x = 0;

    // Kind 0 is a burst of five that live 0.51 s. Kind 1 gives birth to one every 0.25 s, and they live 0.6 s.
    static constexpr std::array kEmitters = {R"({"emit": {"bursts": [{"count": 5}]}, "life": 0.51})",
                                             R"({"emit": {"rate": 4, "immediate": true}, "life": 0.6})"};

    [[nodiscard]] bool finished() const { return kind == 0 ? time >= 0.51 : stopped_at && time >= *stopped_at + 0.6; }
    [[nodiscard]] std::size_t particles() const {
        if (kind == 0) return finished() ? 0 : 5;
        std::size_t alive = 0;
        for (int birth = 0; birth / 4.0 <= stopped_at.value_or(time); ++birth)
            alive += time - (birth / 4.0) < 0.6 ? 1 : 0;
        return alive;
    }
};

class PlaysModel {
public:
    PlaysModel(World& world, std::uint32_t seed) : world_(world), dice_(seed) {
        for (std::uint32_t kind = 0; kind < 2; ++kind)
            effects_[kind] = world.load_text(effect_file(PlayModel::kEmitters[kind]));
    }

    void act() {
        const std::uint32_t choice = dice_.below(40);
        if (choice < 8) {
            const PlayModel play{.kind = dice_.below(2), .time = 0x1p-7, .keep = dice_.one_in(4)};
            handles_.push_back(world_.play(effects_[play.kind], {.time = play.time, .keep = play.keep}));
            ASSERT_TRUE(plays_.emplace(handles_.back().id, play).second);
        } else if (choice < 18) {
            update(dice_.below(5) / 16.0);
        } else if (choice == 18) {
            const std::uint32_t kind = dice_.below(2);
            world_.unload(effects_[kind]);
            std::erase_if(plays_, [kind](const auto& entry) { return entry.second.kind == kind; });
            effects_[kind] = world_.load_text(effect_file(PlayModel::kEmitters[kind]));
        } else {
            steer(handles_[handles_.size() - 1 - dice_.below(std::min<std::size_t>(handles_.size(), 12))]);
        }
    }

    void check_reports() const {
        ASSERT_EQ(world_.statistics().plays, plays_.size());
        for (const auto& [id, play] : plays_) {
            const PlayReport report = world_.inspect({id}).value();
            ASSERT_NEAR(report.time, play.time, 1e-4);
            ASSERT_EQ(std::tuple(report.effect, report.paused, report.transform.position.x, world_.finished({id})),
                      std::tuple(effects_[play.kind], play.paused, play.x, play.finished()));
        }
    }

    void check_particles() {
        update(0);
        std::map<std::uint64_t, std::size_t> found;
        for (const Particle& particle : world_.read_particles()) {
            ASSERT_EQ(particle.position.x, plays_.at(particle.play.id).x);
            ++found[particle.play.id];
        }
        for (const auto& [id, play] : plays_)
            ASSERT_EQ(found[id], play.particles()) << "kind " << play.kind << " at " << play.time;
    }

    void unload() {
        for (const Effect effect : effects_) world_.unload(effect);
    }

private:
    void update(double seconds) {
        world_.update(seconds);
        for (auto& [id, play] : plays_) play.time += play.paused ? 0 : seconds * play.speed;
        std::erase_if(plays_, [](const auto& entry) { return entry.second.finished() && !entry.second.keep; });
    }

    void steer(Play handle) {
        const bool live = plays_.contains(handle.id);
        PlayModel unused;
        PlayModel& play = live ? plays_[handle.id] : unused;
        bool answer = false;
        switch (dice_.below(7)) {
            case 0: answer = world_.pause(handle, play.paused = !play.paused); break;
            case 1: answer = world_.set_speed(handle, static_cast<float>(play.speed = dice_.below(5) / 2.0)); break;
            case 2: answer = world_.move(handle, {.x = play.x = static_cast<float>(dice_.below(99))}); break;
            case 3: answer = world_.teleport(handle, {.x = play.x = static_cast<float>(dice_.below(99))}); break;
            case 4:
                answer = world_.seek(handle, play.time = (dice_.below(32) / 16.0) + 0x1p-7);
                play.stopped_at.reset();
                break;
            case 5:
                answer = world_.stop(handle, Stop::Gently);
                play.stopped_at = play.stopped_at.value_or(play.time);
                play.keep = false;
                break;
            default: answer = world_.stop(handle); plays_.erase(handle.id);
        }
        ASSERT_EQ(answer, live);
    }

    World& world_;
    Dice dice_;
    std::array<Effect, 2> effects_;
    std::vector<Play> handles_{Play{}};
    std::map<std::uint64_t, PlayModel> plays_;
};

/// A unit box in a lane of its own, which tweens move up and down.
struct InstanceModel {
    float lane = 0;
    double from = 0, to = 0, began = 0;
    bool visible = true;

    [[nodiscard]] double height(double now) const { return std::lerp(from, to, std::min(now - began, 1.0)); }
};

class InstancesModel {
public:
    InstancesModel(World& world, std::uint32_t seed) : world_(world), scenery_(world.scenery()), dice_(seed) {}

    void act(std::span<const Mesh> meshes, std::span<const Material> materials) {
        const Instance handle = dice_.among(handles_);
        const auto height = static_cast<float>(dice_.below(9));
        const std::uint32_t choice = dice_.below(8);
        if (choice < 2) {
            const InstanceModel added{.lane = 2.0F * static_cast<float>(handles_.size()), .from = height, .to = height};
            handles_.push_back(
                scenery_.add({.mesh = dice_.among(meshes), .position = {.x = added.lane, .y = height, .z = 0}}));
            instances_[handles_.back().id] = added;
        } else if (choice == 2) {
            world_.update(dice_.below(8) / 8.0);
        } else if (!instances_.contains(handle.id)) {
            refusal(ErrorCode::StaleHandle, [&] { scenery_.set(handle, {.visible = false}); });
            ASSERT_FALSE(scenery_.get(handle));
        } else {
            InstanceModel& model = instances_[handle.id];
            const Vec3 place{.x = model.lane, .y = height, .z = 0};
            if (choice == 3) {
                scenery_.remove(handle);
                instances_.erase(handle.id);
            } else if (choice == 4) {
                scenery_.set(handle, {.position = place});
                model.from = model.to = height;
            } else if (choice == 5) {
                scenery_.tween(handle, {.position = place});
                model = {.lane = model.lane,
                         .from = model.height(world_.time()),
                         .to = height,
                         .began = world_.time(),
                         .visible = model.visible};
            } else {
                model.visible = dice_.below(3) != 0;
                scenery_.set(
                    handle,
                    {.mesh = dice_.among(meshes), .material = dice_.among(materials), .visible = model.visible});
            }
        }
    }

    /// Returns how many are visible.
    [[nodiscard]] std::uint32_t check() const {
        std::uint32_t visible = 0;
        for (const auto& [id, model] : instances_) {
            const double height = model.height(world_.time());
            EXPECT_NEAR(scenery_.get({id}).value().position.y, height, 1e-4);
            const auto hit =
                scenery_.pick({.origin = {.x = model.lane, .y = 20, .z = 0}, .direction = {.x = 0, .y = -1, .z = 0}});
            EXPECT_EQ(hit.value_or(Hit{}).instance.id, model.visible ? id : 0);
            EXPECT_NEAR(hit ? hit->point.y : height + 0.5, height + 0.5, 1e-3);
            visible += model.visible ? 1 : 0;
        }
        EXPECT_EQ(world_.statistics().instances, instances_.size());
        return visible;
    }

    void clear() {
        for (const auto& [id, model] : instances_) scenery_.remove(Instance{id});
    }

private:
    World& world_;
    Scenery& scenery_;
    Dice dice_;
    std::vector<Instance> handles_{Instance{}};
    std::map<std::uint64_t, InstanceModel> instances_;
};

/// Makes seeded calls on plays. After each 30, it calls `check(model)` as well as checking the world's reports.
template <class Check>
void try_random_plays(World& world, Check check) {
    for (std::uint32_t seed = 0; seed < seeds(12); ++seed) {
        PlaysModel model(world, seed);
        for (int call = 1; call <= 300; ++call) {
            SCOPED_TRACE(concat("seed ", seed, ", call ", call));
            ASSERT_NO_FATAL_FAILURE(model.act());
            ASSERT_NO_FATAL_FAILURE(model.check_reports());
            if (call % 30 != 0) continue;
            ASSERT_NO_FATAL_FAILURE(check(model));
        }
        model.unload();
        ASSERT_EQ(world.inspect().budgets[0].used, 0U);
    }
}

/// Makes seeded calls on instances. After each 50, it calls `check(how many are visible)` as well as picking each.
template <class Check>
void try_random_instances(World& world, Check check) {
    const std::array meshes = {world.add_mesh(make_box()), world.add_mesh(make_box())};
    const std::array materials = {Material{}, world.scenery().add_material({.transparent = true})};
    for (std::uint32_t seed = 0; seed < seeds(8); ++seed) {
        InstancesModel model(world, seed);
        for (int call = 1; call <= 200 && !testing::Test::HasFailure(); ++call) {
            SCOPED_TRACE(concat("seed ", seed, ", call ", call));
            model.act(meshes, materials);
            const std::uint32_t visible = model.check();
            if (call % 50 != 0) continue;
            check(visible);
        }
        model.clear();
    }
}

}  // namespace brazier::test
