#pragma once

#include <memory>

#include "commands.h"

namespace cli {

/// What is shown of an input, whatever its kind.
struct Presentation {
    std::string name;
    std::optional<double> duration;  ///< Absent if it never ends.
    std::vector<std::string> files, warnings;
    brazier::Finish finish;
    brazier::ColorSpace color_space = brazier::ColorSpace::Linear;
    std::optional<double> period{};  ///< After which it repeats, if that is known.
};

/// The copies of an effect, or of a scene or model, that the arguments ask for.
class Subject {
public:
    Subject() = default;
    Subject(const Subject&) = delete;
    Subject& operator=(const Subject&) = delete;
    Subject(Subject&&) = delete;
    Subject& operator=(Subject&&) = delete;
    virtual ~Subject() = default;

    /// Starts the copies, `time` seconds in, and returns a camera for the picture at `shown_at` if `aspect` is given.
    virtual brazier::SceneCamera start(double time, double shown_at, std::optional<float> aspect) = 0;
    /// Updates the world from one time of the copies to another.
    virtual void advance(double from, double to) = 0;
    virtual void seek(double time) = 0;
    /// Goes on from `time` in the input's new form. On an error the old one stays.
    virtual void reload(double time) = 0;
    /// Absent if there is no scenery to map.
    [[nodiscard]] virtual std::optional<brazier::SceneCamera> minimap() const { return std::nullopt; }

    [[nodiscard]] const Presentation& presentation() const { return presentation_; }

protected:
    Presentation presentation_;
};

/// With `keep`, plays stay after they finish, so that they can be scrubbed.
std::unique_ptr<Subject> make_effect_subject(brazier::World& world, const PlayArgs& args, bool keep);
std::unique_ptr<Subject> make_scene_subject(brazier::World& world, const PlayArgs& args);

/// Where a copy is at a time.
brazier::Vec3 place_of(const PlayArgs& args, std::size_t copy, double time);
std::uint32_t seed_of(const PlayArgs& args, std::uint32_t copy);

/// Throws if the input is bad. It needs no GPU, so it comes before one is looked for.
brazier::InputKind check_input(const PlayArgs& args);

}  // namespace cli
