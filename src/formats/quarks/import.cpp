// The walk over a three.js object tree.
#include "formats/quarks/import.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "formats/effect/effect_reader.h"
#include "formats/quarks/javascript/coercion.h"
#include "formats/quarks/props.h"

namespace brazier {
namespace quarks {
namespace {

/// A duration of 0 occurs, and three.quarks emits for one step then.
constexpr double kMinDuration = 1 / kFramesPerSecond;

/// Cut to what an emitter's name can hold, between two characters.
std::string name_of(const Node& object) {
    constexpr std::size_t kMaxBytes = 256;
    const std::string name = uuid_of(object["name"]);
    std::size_t end = std::min(name.size(), kMaxBytes);
    while (end > 0 && (static_cast<unsigned char>(name[end]) & 0xc0U) == 0x80) --end;
    return name.substr(0, end);
}

/// Its clock may stay a rounding short of a life of whole steps, and the particle then lasts one more.
Json life_of(SystemImport& to) {
    const Node given = to.system["startLife"];
    Json life =
        plus(held_within(value(to, given), reach_of(to, given), 0, kMaxSeconds), to.lags ? 1 / kFramesPerSecond : 0);
    if (!life.is_number()) return life;
    const double seconds = mean(given);
    const bool lasts_longer = steps_before(seconds) - (seconds * kFramesPerSecond) > 0.999;
    return lasts_longer && seconds > 0 ? plus(life, 5e-5) : life;
}

/// Starts and ends a system's own emission as a timeline's "ps" entry says.
void schedule(SystemImport& to, const Node& entry) {
    if (to.only_triggered) return;
    const double duration = entry["duration"].number_or(0);
    to.emitter["emit"]["delay"] = as_float(std::clamp(entry["startTime"].number_or(0), 0.0, kMaxSeconds));
    to.emitter["emit"]["until"] = as_float(duration > 0 ? std::min(duration, kMaxSeconds) : to.duration);
}

class Importer {
public:
    Importer(const Node& root, ImageCache& images, LiveValues& live)
        : assets_(root, images), timeline_(assets_), live_(live), play_(root["brazier"]) {
        survey(root["object"]);
        visit(root["object"], glm::mat4(1), true);
        if (systems_.empty()) root["object"].refuse("this three.js file holds no ParticleEmitter");
    }

    QuarksImport finish(Layout layout) {
        translate_sub_emitters(systems_, by_uuid_);
        add_restarts();
        add_props();
        Json emitters = Json::list();
        std::vector<std::string> warnings;
        for (SystemImport& system : systems_) {
            const std::string name = system.emitter["name"].text();
            for (const std::string& warning : system.warnings)
                warnings.push_back(concat("emitter ", emitters.items().size(),
                                          name.empty() ? "" : " " + in_quotes(name), ": ", warning));
            emitters.push_back(std::move(system.emitter));
        }
        for (std::string& warning : timeline_.warnings()) warnings.push_back(std::move(warning));
        for (std::string& warning : warnings_) warnings.push_back(std::move(warning));
        for (const auto& [type, count] : left_out_)
            warnings.push_back(
                concat("objects of the type ", in_quotes(type), " are left out, and the file has ", count));
        Json effect = {{"format", kEffectFormat},
                       {"version", kEffectVersion},
                       {"colorSpace", "display"},
                       {"emitters", std::move(emitters)}};
        if (Json parameters = live_.declarations(); !parameters.members().empty())
            effect["parameters"] = std::move(parameters);
        if (!assets_.adopted_images().members().empty()) effect["images"] = assets_.adopted_images();
        return {.effect_text = layout == Layout::Readable ? effect.pretty() : effect.compact(),
                .warnings = std::move(warnings)};
    }

private:
    /// Finds what must be known of all systems before any is translated.
    void survey(const Node& node) {
        for (const Node& behavior : node["ps"]["behaviors"].list_or_none(kMaxBehaviors)) {
            const std::string uuid = uuid_of(behavior["subParticleSystem"]);
            if (!uuid.empty()) sub_emitters_.emplace(uuid, met_.contains(uuid));
        }
        orders_.insert(node["ps"]["renderOrder"].number_or(0));
        met_.insert(uuid_of(node["uuid"]));
        for (const Node& child : node["children"].list_or_none()) survey(child);
    }

    /// Where the file's render orders are not all orders of ours, each is replaced by its rank.
    [[nodiscard]] int order_for(double given) const {
        const auto fits = [](double order) {
            return order == std::round(order) && order >= kFirstOrder && order <= kLastOrder;
        };
        if (std::ranges::all_of(orders_, fits)) return static_cast<int>(given);
        const auto rank = [this](double order) {
            return static_cast<int>(std::distance(orders_.begin(), orders_.find(order)));
        };
        return std::clamp(rank(given) - rank(0), kFirstOrder, kLastOrder);
    }

    void visit(const Node& node, const glm::mat4& parent, bool parent_shows) {
        constexpr auto kUndrawn = std::to_array<std::string_view>(
            {"SkinnedMesh", "BatchedMesh", "Points", "Line", "LineLoop", "LineSegments"});
        chain_.push_back({.rest = ObjectTransform(node),
                          .channels = timeline_.visit(node),
                          .visible = is_truthy(node["visible"], true)});
        const glm::mat4 matrix = parent * chain_.back().rest.matrix();
        if (!finite(matrix * vec4(1))) node.refuse("this node's transform is too large");
        // An emitter is hidden only by its own `visible`, and a mesh by its ancestors' too.
        const bool shows = parent_shows && chain_.back().visible;
        const std::string_view type = node["type"].text_or("");
        if (type == "ParticleEmitter") add_emitter(node, matrix);
        if (is_prop_type(type) && shows) note_prop(node, matrix);
        if (shows && (type.ends_with("Light") || std::ranges::count(kUndrawn, type) > 0)) ++left_out_[type];
        for (const Node& child : node["children"].list_or_none()) visit(child, matrix, shows);
        chain_.pop_back();
    }

    void animate(SystemImport& to) const {
        if (auto animation = Animation::bake(chain_, to.system))
            to.animation = std::make_shared<const Animation>(std::move(*animation));
    }

    /// Each start after an emitter's first is a copy of it, after all the file's own.
    void add_restarts() {
        for (const auto& [uuid, number] : by_uuid_) {
            for (const Node& entry : timeline_.starts_of(uuid) | std::views::drop(1)) {
                if (systems_[number].only_triggered) continue;
                SystemImport copy = systems_[number].another(systems_.size());
                schedule(copy, entry);
                systems_.push_back(std::move(copy));
            }
        }
    }

    void note_prop(const Node& node, const glm::mat4& matrix) {
        SystemImport to{.system = node, .assets = assets_, .live = live_, .matrix = matrix, .is_prop = true};
        to.emitter["name"] = name_of(node);
        animate(to);
        place(to);
        props_.push_back(std::move(to));
    }

    void add_props() {
        const double seconds = props_.empty() ? 0 : seconds_lasted(systems_);
        std::size_t room = kMaxParticleTriangles;
        for (SystemImport& prop : props_) {
            const bool is_full = systems_.size() == kMaxEmitters;
            if (is_full) prop.warn("it is left out, since an effect can have only ", kMaxEmitters, " emitters");
            if (translate_prop(prop, seconds, room) && !is_full) {
                systems_.push_back(std::move(prop));
                continue;
            }
            for (const std::string& warning : prop.warnings)
                warnings_.push_back(concat("the object ", in_quotes(prop.emitter["name"].text()), ": ", warning));
        }
    }

    void add_emitter(const Node& node, const glm::mat4& matrix) {
        if (systems_.size() == kMaxEmitters) node.refuse("a file can have at most ", kMaxEmitters, " emitters");
        const Node system = node["ps"];
        if (!system.is_object()) system.refuse("a ParticleEmitter must have an object here");
        for (const std::string_view required : {"startLife", "startSpeed", "startSize", "startColor", "shape"}) {
            if (!system[required]) system[required].refuse("this is missing, and three.quarks needs it too");
        }
        const std::string uuid = uuid_of(node["uuid"]);
        SystemImport to{.system = system, .assets = assets_, .live = live_, .matrix = matrix};
        to.only_triggered = to.flag(system["onlyUsedByOther"]);
        if (const Node mode = system["renderMode"]) to.mode = static_cast<Mode>(mode.integer(0, 5));
        to.pinned = to.mode == Mode::Trail && to.flag(system["rendererEmitterSettings"]["followLocalOrigin"]);
        to.world_space = to.flag(system["worldSpace"]) && !to.pinned;
        to.duration = std::clamp(system["duration"].number_or(1), kMinDuration, kMaxSeconds);
        to.order = order_for(system["renderOrder"].number_or(0));
        to.emitter["name"] = name_of(node);
        to.is_carried = static_cast<bool>(play_);
        if (play_["scale"]) to.play_scale = scalar(to, play_["scale"]);
        if (play_["growth"] && systems_.empty()) to.growth = scalar(to, play_["growth"]);
        // A sub-emitter's frame is its parent particle's.
        const bool emits_at_rest =
            !system["emissionBursts"].list_or_none(kMaxBursts).empty() || mean(system["emissionOverTime"]) > 0;
        const auto as_child = sub_emitters_.find(uuid);
        if (to.only_triggered || (!emits_at_rest && as_child != sub_emitters_.end())) {
            to.lags = as_child != sub_emitters_.end() && as_child->second;
            to.matrix = glm::mat4(1);
            to.matrix[3] = matrix[3];
        } else {
            animate(to);
        }
        place(to);
        to.emitter["space"] = to.world_space ? "world" : "local";
        to.emitter["life"] = life_of(to);
        to.emitter["stepped"] = true;
        if (play_ && to.flag(system["reportsDeaths"])) to.emitter["report"] = Json::list({"death"});

        Json speed = to.pinned ? Json(0) : value(to, system["startSpeed"], "born");
        if (!speed.is_number()) speed = to.name("speed", speed);
        translate_emission(to);
        translate_shape(to, speed);
        translate_behaviors(to, speed);
        translate_sprite(to);
        translate_visibility(to, to.flag(node["visible"], true));
        if (const auto& starts = timeline_.starts_of(uuid); !starts.empty()) schedule(to, starts.front());

        by_uuid_[uuid] = systems_.size();
        systems_.push_back(std::move(to));
    }

    Assets assets_;
    Timeline timeline_;
    LiveValues& live_;
    Node play_;  ///< Present in what brazier/quarks writes, whose root is a system that a play carries about.
    std::vector<Link> chain_;  ///< From the root to the object that is being visited.
    std::set<std::string> met_;
    std::set<double> orders_ = {0};
    std::map<std::string, bool> sub_emitters_;  ///< Whether each comes before its first parent.
    std::vector<SystemImport> systems_, props_;
    std::map<std::string, std::size_t> by_uuid_;
    std::map<std::string_view, int> left_out_;  ///< How many objects there are of each type that is not drawn.
    std::vector<std::string> warnings_;         ///< Of what is no emitter.
};

}  // namespace
}  // namespace quarks

QuarksImport import_quarks(Document& document, ImageCache& images, Layout layout) {
    document.detect_typos();
    document.coerce_numbers();
    quarks::LiveValues live(document.root()["brazier"]["live"]);
    QuarksImport import = quarks::Importer(document.root(), images, live).finish(layout);
    if (live.take_stale()) import = quarks::Importer(document.root(), images, live).finish(layout);
    for (std::string& typo : document.typo_warnings()) import.warnings.push_back(std::move(typo));
    return import;
}

}  // namespace brazier
