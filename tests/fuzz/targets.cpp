// A file that is accepted is played too, on the CPU back end, as far as its draw lists.
#include "fuzz/targets.h"

#include <brazier/brazier.hpp>
#include <brazier/gltf.hpp>
#include <filesystem>
#include <set>

#include "io/files/disk.h"
#include "io/files/paths.h"

namespace brazier::fuzz {
namespace {

constexpr std::string_view kInput = "fuzzed/in/input.json";
constexpr std::uint32_t kMaxPlayed = 2000;
constexpr std::uint32_t kBudget = 20'000;

std::vector<std::string> files_in(std::initializer_list<const char*> folders, std::string_view ending) {
    std::set<std::string> paths;
    for (const char* folder : folders) {
        for (const auto& entry : std::filesystem::directory_iterator(folder)) paths.insert(entry.path().string());
    }
    std::vector<std::string> files;
    for (const std::string& path : paths) {
        if (path.ends_with(ending)) files.push_back(read_from_disk(path).value());
    }
    return files;
}

class Rig {
public:
    static Rig& with(std::string_view input) {
        static Rig rig;
        rig.input_ = input;
        return rig;
    }

    /// Whatever else the input names is a sample of the right kind.
    const Host host{.read_file = [this](std::string_view path) -> std::optional<std::string> {
                        if (path == kInput) return std::string(input_);
                        if (!path.starts_with("fuzzed/") || path.find("/../") != std::string_view::npos) std::abort();
                        if (path.ends_with(".png")) return read_from_disk("tests/data/scenes/checks.png");
                        if (path.ends_with("puppet.gltf"))
                            return read_from_disk("tests/data/scenes/models/puppet.gltf");
                        if (path.ends_with(".gltf")) return read_from_disk("tests/data/scenes/models/wedge.gltf");
                        return path.ends_with(".json") ? read_from_disk("library/dust.json") : std::nullopt;
                    },
                    .asset_folder = "fuzzed"};
    const std::string wgsl = read_from_disk("tests/kept/functions.wgsl").value();
    World world{WorldOptions{.particle_budget = kBudget, .functions = {.text = wgsl}, .host = host}};

    void advance(double seconds) {
        world.update(seconds);
        const Viewpoint viewpoint{.position = {.x = 1, .y = 2, .z = 6}};
        const DrawList list =
            world.draw_list({.camera = viewpoint.camera(1, false), .viewport = {.width = 640, .height = 640}});
        for (const DrawCommand& command : list.commands) {
            if (std::uint64_t{command.first} + command.count > list.records.size()) std::abort();
        }
    }

private:
    std::string_view input_;
};

/// A game may not see any other exception.
template <class Action>
bool accepts(const Action& action) {
    try {
        action();
        return true;
    } catch (const Error& error) {
        if (error.code() != ErrorCode::BadFile && error.code() != ErrorCode::OverLimit) throw;
        return false;
    }
}

bool run_effect(std::string_view bytes) {
    Rig& rig = Rig::with(bytes);
    World& world = rig.world;
    Effect effect;
    const bool accepted = accepts([&] {
        effect = world.load(kInput);
        const Play play = world.play(effect, {.seed = 1});
        world.move(play, {.x = 3, .y = 0, .z = 0});
        rig.advance(0.1);
        for (const ParameterInfo& parameter : world.info(effect).parameters) {
            if (std::holds_alternative<float>(parameter.initial)) world.set(play, parameter.name, parameter.max);
        }
        rig.advance(2);
        world.seek(play, 1e6);
        world.stop(play, Stop::Gently);
        rig.advance(0.1);
    });
    if (effect) world.unload(effect);
    return accepted;
}

/// Plays the first few clips of a model that is shown alone, with a prop on its last joint.
void play_clips(Rig& rig, std::span<const ClipInfo> clips) {
    Scenery& scenery = rig.world.scenery();
    const Mesh mesh = scenery.add_model(load_gltf(kInput, rig.host), {.simplify = true});
    const std::vector<Instance> pair = scenery.add(std::vector<InstanceData>(2, {.mesh = mesh}));
    rig.world.remove_mesh(mesh);
    if (const std::vector<std::string> joints = scenery.joints(mesh); !joints.empty())
        scenery.attach(pair[1], pair[0], {.joint = joints.back()});
    for (const ClipInfo& clip : clips.first(std::min<std::size_t>(clips.size(), 4))) {
        accepts([&] { scenery.play_clip(pair[0], clip.name, {.loop = false, .fade = 0.5}); });
        rig.advance(0.3);
        static_cast<void>(scenery.pick({.origin = {.x = 0, .y = -0.5F, .z = 9}}));
    }
    scenery.remove(pair);
}

bool run_scene(std::string_view bytes) {
    Rig& rig = Rig::with(bytes);
    return accepts([&rig] {
        const SceneOptions options{.model_loader = gltf_loader()};
        const SceneInfo info = check_scene(kInput, options, rig.host);
        if (info.instances + info.plays + info.lights > kMaxPlayed) return;
        if (!info.clips.empty() && info.instances > 0) play_clips(rig, info.clips);
        Scene scene(rig.world, kInput, options);
        for (const double seconds : {0.5, 5.0}) {
            rig.advance(seconds);
            scene.update();
        }
        static_cast<void>(rig.world.scenery().pick({.origin = {.x = 0, .y = 0.5F, .z = 9}}));
    });
}

bool run_image(std::string_view bytes) {
    return accepts([&] { static_cast<void>(load_image(kInput, Rig::with(bytes).host)); });
}

std::vector<std::string> effect_seeds() {
    std::vector<std::string> seeds = files_in({"library", "library/effects", "tests/data"}, ".json");
    seeds.push_back(read_from_disk("examples/campfire.json").value());
    return seeds;
}

std::vector<std::string> gltf_seeds() {
    std::vector<std::string> seeds = files_in({"tests/data/scenes/models"}, ".gltf");
#ifndef BRAZIER_STAND_INS
    seeds.push_back(read_from_disk("tests/data/models/urn-meshopt.gltf").value());
#endif
    return seeds;
}

/// Changes to their bytes reach the decoders, which changes to a file's JSON do not.
std::vector<std::string> glb_seeds() {
    std::vector<std::string> seeds{read_from_disk("tests/data/models/urn.glb").value()};
#ifndef BRAZIER_STAND_INS
    seeds.push_back(read_from_disk("tests/data/models/urn-meshopt-khr.glb").value());
#endif
#if BRAZIER_DRACO
    seeds.push_back(read_from_disk("tests/data/models/urn-draco.glb").value());
#endif
    return seeds;
}

constexpr auto kTargets = std::to_array<Target>({
    {"effect", run_effect, effect_seeds, true},
    {"quarks", run_effect, [] { return files_in({"tests/data/quarks"}, ".json"); }, true},
    {"scene", run_scene, [] { return files_in({"library/scenes", "tests/data/scenes"}, ".json"); }, true},
    {"gltf", run_scene, gltf_seeds, true},
    {"glb", run_scene, glb_seeds, false},
    {"image", run_image, [] { return files_in({"tests/data/scenes"}, ".png"); }, false},
    {"packets", run_packets, packet_seeds, false},
});

}  // namespace

std::span<const Target> targets() { return kTargets; }

}  // namespace brazier::fuzz
