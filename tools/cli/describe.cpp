// The commands that print: dump, check, convert and list.
#include <brazier/gltf.hpp>
#include <iomanip>
#include <iostream>

#include "effect_library.h"
#include "output_file.h"
#include "player.h"
#include "report.h"

namespace cli {
namespace {

std::ostream& operator<<(std::ostream& out, brazier::Vec3 point) {
    return out << '(' << point.x << ", " << point.y << ", " << point.z << ')';
}

void print_parameter(const brazier::ParameterInfo& parameter) {
    std::cout << "  parameter " << parameter.name << ": ";
    if (const auto* color = std::get_if<brazier::Color>(&parameter.initial)) {
        std::cout << "colour " << brazier::Vec3{.x = color->r, .y = color->g, .z = color->b} << '\n';
    } else if (const auto* vector = std::get_if<brazier::Vec3>(&parameter.initial)) {
        std::cout << "vector " << *vector << '\n';
    } else {
        std::cout << std::get<float>(parameter.initial);
        if (parameter.clamps_min) std::cout << (parameter.clamps_max ? ", from " : ", at least ") << parameter.min;
        if (parameter.clamps_max) std::cout << (parameter.clamps_min ? " to " : ", at most ") << parameter.max;
        std::cout << '\n';
    }
}

void print_emitter(std::size_t number, const brazier::EmitterInfo& emitter) {
    std::cout << "  emitter " << number << (emitter.name.empty() ? "" : " \"" + printable(emitter.name) + '"')
              << (emitter.tier == brazier::Tier::Analytic ? ": analytic, as " : ": simulated, as ")
              << emitter.tier_reason << "\n    peak " << emitter.peak_particles << " particles"
              << (emitter.group.empty() ? "" : " in the group \"" + printable(emitter.group) + '"');
    if (emitter.bounds) {
        std::cout << "; bounds " << emitter.bounds->min << " to " << emitter.bounds->max << '\n';
    } else {
        std::cout << "; no bounds, so it is never culled\n";
    }
}

/// Both return the warnings.
std::vector<std::string> print_effect(const std::string& input, const brazier::Host& host) {
    const brazier::EffectInfo info = brazier::check_effect(input, host);
    std::cout << input << ": ";
    (info.duration ? std::cout << "lasts " << *info.duration << " s" : std::cout << "loops") << '\n';
    for (const brazier::ParameterInfo& parameter : info.parameters) print_parameter(parameter);
    for (std::size_t number = 0; number < info.emitters.size(); ++number) print_emitter(number, info.emitters[number]);
    return info.warnings;
}

std::vector<std::string> print_scene(const std::string& input, const brazier::Host& host) {
    const brazier::SceneInfo info = brazier::check_scene(input, {.model_loader = brazier::gltf_loader()}, host);
    std::cout << input << ": instances " << info.instances << ", meshes " << info.meshes << ", lights " << info.lights
              << ", effects " << info.plays << '\n';
    for (const brazier::SceneCamera& camera : info.cameras)
        std::cout << "  camera \"" << printable(camera.name) << "\" at " << camera.viewpoint.position << '\n';
    for (const brazier::ClipInfo& clip : info.clips)
        std::cout << "  clip \"" << printable(clip.name) << "\" lasts " << clip.duration << " s\n";
    return info.warnings;
}

}  // namespace

void dump(const PlayArgs& play) {
    Player player(play, check_input(play), play.stats.empty() ? Size{1, 1} : play.size, false);
    player.begin(play.time.value_or(1));
    for (const brazier::Particle& particle : player.world().read_particles()) {
        const auto& [r, g, b, a] = particle.color;
        JsonLine line;
        line.add("emitter", particle.emitter)
            .add("position", {particle.position.x, particle.position.y, particle.position.z});
        line.add("size", {particle.size.x, particle.size.y, particle.size.z}).add("color", {r, g, b, a});
        std::cout << line.add("age", particle.age).add("life", particle.life).add("id", particle.id).text();
    }
    player.close();
}

bool check(const std::vector<std::string>& inputs, const brazier::Host& host) {
    bool valid = true;
    std::cout << std::setprecision(4);
    for (const std::string& input : inputs) {
        try {
            const bool is_effect = brazier::kind_of(input, host) == brazier::InputKind::EffectFile;
            for (const std::string& warning : is_effect ? print_effect(input, host) : print_scene(input, host))
                std::cout << "  warning: " << warning << '\n';
        } catch (const brazier::Error& error) {
            say(error.what());
            valid = false;
        }
    }
    return valid;
}

void convert(const std::string& input, const std::string& output, const brazier::Host& host) {
    OutputFile file(output);
    file.write(brazier::convert_effect(input, host));
    for (const std::string& warning : brazier::check_effect(input, host).warnings)
        say(std::string(input).append(": warning: ").append(warning));
    file.commit();
}

void list() {
    constexpr int kNameWidth = 20;
    std::map<std::string, std::string> inputs = installed_effects();
    for (const std::string& name : brazier::builtin_effects()) inputs[name] = name;
    for (const auto& [name, input] : inputs) {
        std::cout << std::left << std::setw(kNameWidth) << name << brazier::check_effect(input).description << '\n';
    }
    for (const std::string& name : brazier::builtin_scenes()) {
        std::cout << std::setw(kNameWidth) << name << "Scene: " << brazier::check_scene(name).description << '\n';
    }
}

}  // namespace cli
