// What the parts of the three.quarks importer share.
#pragma once

#include <glm/ext/matrix_float4x4.hpp>
#include <map>

#include "core/linear_algebra.h"
#include "formats/quarks/assets.h"

namespace brazier::quarks {

enum class Mode : std::uint8_t { Billboard, Stretched, Mesh, Trail, Horizontal, Vertical };

/// Of one system, one clip and one object. The importer goes over what it has written for each.
inline constexpr std::size_t kMaxBehaviors = 64, kMaxTracks = 64, kMaxClips = 16;

inline constexpr double kDegreesPerRadian = 1 / kRadiansPerDegree;
/// The frame rate at which an imported file looks as it does in three.quarks.
inline constexpr double kFramesPerSecond = 60;

/// One particle system on its way to being an emitter.
struct SystemImport {
    Node system;  ///< The "ps" object.
    Assets& assets;
    glm::mat4 matrix{1};  ///< From its node to the world.
    vec3 scale{1};        ///< Of its node in the world, along three.quarks's axes.
    bool world_space = false;
    bool only_triggered = false;
    bool pinned = false;  ///< Its particles stay where they were born on the emitter, and draw trails as that moves.
    bool lags = false;    ///< It is stepped before its parent, so a new particle shows for a frame with no behaviour.
    Mode mode = Mode::Billboard;
    double duration = 1;
    Json emitter = Json::object();
    std::vector<std::string> warnings{};

    /// Records a feature that is approximated or left out.
    template <class... Parts>
    void warn(const Parts&... parts) {
        warnings.push_back(concat(parts...));
    }

    /// Takes from the load's budget for a copy of a part of the emitter.
    void pay_for(const Json& copied) const;

    /// Gives a value a name that formulas can use, and returns it. A number needs none.
    std::string name(std::string_view base, Json value);
};

// values.cpp. A curve runs over `over`, a formula, or with none over its field's own default.
Json value(SystemImport& to, const Node& generator, std::string_view over = {});
Json color(SystemImport& to, const Node& generator, std::string_view over = {});
/// Over all particles and all of a curve.
double mean(const Node& generator);
/// The height of a PiecewiseBezier.
double bezier_at(const Node& generator, double x);
Json list_of(vec3 vector);
vec3 read_vector(const Node& node, vec3 fallback);
Json times(const Json& a, const Json& b);
Json plus(const Json& a, const Json& b);
/// Rounded to a float's precision, so that it is written with few digits.
double as_float(double number);
/// three.quarks's shapes point along Z, and ours along Y.
template <class T>
std::array<T, 3> to_y_up(const T& x, const T& y, const T& z) {
    if constexpr (std::is_same_v<T, Json>) {
        return {x, z, times(y, -1)};
    } else {
        return {x, z, -y};
    }
}

/// The steps that three.quarks takes before its clock reaches `seconds`, with the rounding of that clock.
double steps_before(double seconds);

void translate_emission(SystemImport& to);
/// With the launch, whose speed is `speed`.
void translate_shape(SystemImport& to, const Json& speed);
void translate_behaviors(SystemImport& to, const Json& speed);
/// False if the behaviour is no force.
bool translate_force(SystemImport& to, const Node& behavior, const Json& speed);
void translate_turns(SystemImport& to);
void translate_sprite(SystemImport& to);
/// `by_uuid` gives each system's place in the list.
void translate_sub_emitters(std::vector<SystemImport>& systems, const std::map<std::string_view, std::size_t>& by_uuid);

struct Corner {
    vec3 position{};
    vec3 normal{};  ///< Zero if the geometry has none.
    vec2 uv{};
};

/// A geometry's triangles, as three corners each. Empty if it is of a kind that is not known.
std::vector<Corner> triangles_of(const Node& geometry);

}  // namespace brazier::quarks
