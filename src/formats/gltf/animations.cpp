#include "formats/gltf/animations.h"

#include "formats/gltf/accessor.h"
#include "mesh/rig_checks.h"

namespace brazier::gltf {
namespace {

constexpr std::size_t kMaxClips = 4096, kMaxMorphTargets = 4096;

/// By Rig::Property and Rig::Interpolation.
constexpr auto kPaths = std::to_array<std::string_view>({"translation", "rotation", "scale", "weights"});
constexpr auto kInterpolations = std::to_array<std::string_view>({"STEP", "LINEAR", "CUBICSPLINE"});

/// One for each morph target of its mesh, whether or not the file gives them.
std::vector<float> read_resting_weights(File& file, const Node& node) {
    std::vector<float> weights;
    if (!node["mesh"]) return weights;
    const Node& mesh = file.item("meshes", node["mesh"]);
    for (const Node& primitive : mesh["primitives"].list())
        weights.resize(std::max(weights.size(), primitive["targets"].list_or_none(kMaxMorphTargets).size()));
    const std::vector<Node> given = (node["weights"] ? node["weights"] : mesh["weights"]).list_or_none();
    for (std::size_t number = 0; number < std::min(weights.size(), given.size()); ++number)
        weights[number] = static_cast<float>(given[number].number());
    return weights;
}

std::vector<float> read_floats(File& file, const Node& index, std::string_view type) {
    const AccessorData table = read_accessor(file, index.present(), {.types = {type}});
    std::vector<float> floats(table.numbers.size());
    for (std::size_t at = 0; at < floats.size(); ++at) floats[at] = static_cast<float>(table.numbers[at]);
    return floats;
}

void read_channel(File& file, const NodeTree& tree, const Node& source, std::span<const Node> samplers, Rig& rig) {
    const Node target = source["target"].present();
    // Only an extension gives meaning to one with no node.
    if (!target["node"]) return;
    const std::optional<std::uint32_t> node = tree.number(file.item("nodes", target["node"]));
    if (!node) return;
    Rig::Channel channel{.node = *node, .property = static_cast<Rig::Property>(target["path"].choice(kPaths))};
    const std::size_t width = width_of(rig, channel);
    if (width == 0) {
        file.warn("its animations of the weights of meshes with no morph targets are left out");
        return;
    }
    const Node& sampler =
        samplers[static_cast<std::size_t>(source["sampler"].integer(0, static_cast<int>(samplers.size()) - 1))];
    if (const Node way = sampler["interpolation"])
        channel.interpolation = static_cast<Rig::Interpolation>(way.choice(kInterpolations));
    channel.times = read_floats(file, sampler["input"], "SCALAR");
    channel.values = read_floats(file, sampler["output"],
                                 channel.property == Rig::Property::Weights ? "SCALAR" : concat("VEC", width));
    with_errors_at(sampler, [&] { check_channel(rig, channel); });
    rig.clips.back().channels.push_back(std::move(channel));
}

}  // namespace

void read_animations(File& file, const NodeTree& tree, Rig& rig) {
    for (const Node* node : tree.nodes()) {
        rig.nodes.emplace_back(tree.at_rest(*node)).weights = read_resting_weights(file, *node);
        with_errors_at(*node, [&rig] { check_rig_node(rig, rig.nodes.size() - 1); });
    }
    std::set<std::string> names;
    for (const Node& animation : file.root()["animations"].list_or_none(kMaxClips)) {
        std::string name = read_name(animation);
        if (name.empty()) name = concat("animation_", rig.clips.size());
        while (!names.insert(name).second) name += concat("_", rig.clips.size());
        rig.clips.emplace_back().name = std::move(name);
        const std::vector<Node> channels = animation["channels"].list_or_none();
        const std::vector<Node> samplers = channels.empty() ? channels : animation["samplers"].list(1);
        for (const Node& channel : channels) read_channel(file, tree, channel, samplers, rig);
    }
}

}  // namespace brazier::gltf
