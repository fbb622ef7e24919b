#pragma once

#include <set>

#include "brazier/clips.hpp"
#include "core/deadlines.h"
#include "runtime/scenery/loaded_mesh.h"

namespace brazier {

/// The clips that instances play, each with those that it is still fading from. Nothing is done for an instance between
/// the call that starts a clip and that clip's end. Instances are named by their slots, and must keep their meshes.
class Playbacks {
public:
    explicit Playbacks(Heap& heap) : heap_(heap) {}

    /// Of its PlaybackRecord. Zero if it plays nothing.
    [[nodiscard]] Address address(std::uint32_t instance) const {
        return instance < playbacks_.size() && playbacks_[instance] ? playbacks_[instance]->block.address() : 0;
    }

    /// With no name, `clip` is the pose at rest, and the instance stops playing once it has faded to that. The options
    /// have been checked. Call `publish` after this or `set_speed`.
    void play(std::uint32_t instance, LoadedRig& rig, const BakedClip& clip, std::optional<std::string_view> name,
              const ClipOptions& options, Ticks now);
    void set_speed(std::uint32_t instance, float speed, Ticks now);
    /// It need not be playing.
    void remove(std::uint32_t instance);

    /// An instance whose clip has ended by `now`.
    struct Ending {
        std::uint32_t instance = 0;
        std::optional<std::string_view> name;  ///< Absent if it has come to rest, and plays nothing now.
    };
    std::optional<Ending> take_ended(Ticks now);

    // These are for an instance that plays.

    /// Writes its records. `motion` is the address of its tweens.
    void publish(std::uint32_t instance, const LoadedMesh& mesh, Address motion);
    /// Holds its mesh in any pose that it may come to.
    [[nodiscard]] Aabb bounds(std::uint32_t instance) const;

    [[nodiscard]] ClipBlend blend(std::uint32_t instance, Ticks now) const;
    [[nodiscard]] std::optional<ClipState> state(std::uint32_t instance, Ticks now) const;

private:
    struct Layer {
        const BakedClip* clip = nullptr;
        ClipRecord record;
    };

    struct Playback {
        Block block;
        std::array<Layer, kMaxBlendedClips> layers;  ///< From the latest.
        std::uint32_t count = 0;
        std::optional<std::string_view> name;  ///< These three are the latest clip's.
        float speed = 1;
        bool loop = true;
    };

    /// Has the latest clip be at `phase`, in 2^-64ths, at the time `start`, and go on at its speed.
    void set_course(std::uint32_t instance, std::uint64_t phase, Ticks start);

    Heap& heap_;
    std::vector<std::unique_ptr<Playback>> playbacks_;
    Deadlines ends_;
    std::set<std::string, std::less<>> names_;  ///< An end may be read after its mesh has gone.
};

}  // namespace brazier
