// What the parts of the three.quarks importer share.
#pragma once

#include <algorithm>
#include <glm/ext/matrix_float4x4.hpp>
#include <map>
#include <memory>

#include "core/interval.h"
#include "formats/quarks/animation.h"
#include "formats/quarks/assets.h"
#include "formats/quarks/live_values.h"
#include "formats/quarks/numbers.h"

namespace brazier::quarks {

enum class Mode : std::uint8_t { Billboard, Stretched, Mesh, Trail, Horizontal, Vertical };

/// Of one system. The importer goes over what it has written for each.
inline constexpr std::size_t kMaxBehaviors = 64;
/// A longer time, which an export gives to mean for ever, is cut to this. It is a little within an effect's limit.
inline constexpr double kMaxSeconds = 999'000;

inline constexpr double kDegreesPerRadian = 1 / kRadiansPerDegree;
/// The frame rate at which an imported file looks as it does in three.quarks.
inline constexpr double kFramesPerSecond = 60;

/// One particle system on its way to being an emitter.
struct SystemImport {
    Node system;  ///< The "ps" object, or a prop's own.
    Assets& assets;
    LiveValues& live;
    glm::mat4 matrix{1};  ///< From its node to the world, or with an animation, to the space that its track moves.
    vec3 scale{1};        ///< Of that matrix, along three.quarks's axes.
    std::shared_ptr<const Animation> animation{};
    bool grows = false;    ///< Its animation changes its scale.
    bool is_prop = false;  ///< It is an ordinary mesh or sprite.
    bool world_space = false;
    bool only_triggered = false;
    bool pinned = false;  ///< Its particles stay where they were born on the emitter, and draw trails as that moves.
    bool lags = false;    ///< It is stepped before its parent, so a new particle shows for a frame with no behaviour.
    Mode mode = Mode::Billboard;
    double duration = 1;
    int order = 0;
    // For a system whose node a play stands for, as in brazier/quarks.
    bool is_carried = false;
    Json play_scale = 1;  ///< Which gravity and distances must not take.
    Json growth = 1;      ///< A scale of its node that the play lacks, since speeds must not take it.
    Json emitter = Json::object();
    std::vector<std::string> warnings{};

    /// Records a feature that is approximated or left out.
    template <class... Parts>
    void warn(const Parts&... parts) {
        std::string warning = concat(parts...);
        if (std::ranges::find(warnings, warning) == warnings.end()) warnings.push_back(std::move(warning));
    }

    /// A boolean as JavaScript reads it. It warns of text that seems to say the opposite.
    bool flag(const Node& node, bool if_absent = false);
    /// What `uuid` names. If that is not in the file, it warns of the `consequence`.
    std::optional<Node> asset(Table table, const Node& uuid, std::string_view consequence);

    /// A copy that has no warnings and is not `standalone`, to go after `count` emitters.
    [[nodiscard]] SystemImport another(std::size_t count) const;

    /// Takes from the load's budget for a copy of a part of the emitter.
    void pay_for(const Json& copied) const;

    /// Gives a value a name that formulas can use, and returns it. A number needs none.
    std::string name(std::string_view base, Json value);
};

// values.cpp. A curve runs over `over`, a formula, or with none over its field's own default.
/// A number, or the name of the parameter that stands for it.
Json scalar(SystemImport& to, const Node& number, std::optional<double> fallback = std::nullopt);
/// The same, for a formula.
std::string term(SystemImport& to, const Node& number, double fallback);
Json value(SystemImport& to, const Node& generator, std::string_view over = {});
Json color(SystemImport& to, const Node& generator, std::string_view over = {});
/// Over all particles and all of a curve.
double mean(const Node& generator);
/// The height of a PiecewiseBezier.
double bezier_at(const Node& generator, double x);
/// It holds all that the generator gives.
Interval range_of(const Node& generator);
/// The same, whatever a game makes of its live values.
Interval reach_of(const SystemImport& to, const Node& generator);
/// Clamps a value whose `range` may end below `low` or above `high`.
Json held_within(Json value, Interval range, double low, double high);
/// Of a generator, a behaviour or a shape. Empty if it has none.
std::string_view type_of(const Node& node);
Json times(const Json& a, const Json& b);
Json plus(const Json& a, const Json& b);
/// Of a number or a parameter.
Json reciprocal(const Json& scale);
/// three.quarks's shapes point along Z, and ours along Y.
template <class T>
std::array<T, 3> to_y_up(const T& x, const T& y, const T& z) {
    if constexpr (std::is_same_v<T, Json>) {
        return {x, z, times(y, -1)};
    } else {
        return {x, z, -y};
    }
}

/// The same, as a matrix.
inline constexpr mat3 kToYUp(1, 0, 0, 0, 0, -1, 0, 1, 0);

/// The steps that three.quarks takes before its clock reaches `seconds`, with the rounding of that clock.
double steps_before(double seconds);

// placement.cpp
/// Writes the emitter's position, rotation, scale, shear and track.
void place(SystemImport& to);
/// What the node's scale multiplies a size by, at the time that the input `when` gives: one value, or one for each
/// axis.
std::vector<Json> node_scale(const SystemImport& to, std::string_view when);
/// The node's scale at a particle's birth, as a shape's.
Json shape_scale(const SystemImport& to);
/// Hides what has been translated, always or while a clip says so.
void translate_visibility(SystemImport& to, bool visible);

void translate_emission(SystemImport& to);
/// With the launch, whose speed is `speed`.
void translate_shape(SystemImport& to, const Json& speed);
void translate_behaviors(SystemImport& to, const Json& speed);
/// False if the behaviour is no force.
bool translate_force(SystemImport& to, const Node& behavior, const Json& speed);
void translate_turns(SystemImport& to);
void translate_sprite(SystemImport& to);
/// Returns a `sprite`. The emitter must have its colour, and any mesh.
Json translate_material(SystemImport& to, const Node& uuid);
/// `by_uuid` gives each system's place in the list.
void translate_sub_emitters(std::vector<SystemImport>& systems, const std::map<std::string, std::size_t>& by_uuid);
/// Until the last particle of any is gone, or infinity.
double seconds_lasted(const std::vector<SystemImport>& systems);

}  // namespace brazier::quarks
