#pragma once

#include "runtime/runtime.h"
#include "world/overload_log.h"
#include "world/renderer_slot.h"

namespace brazier {

/// What `World` and `Scenery` are facades over: a runtime, the renderer that draws it, and the host.
class WorldState {
public:
    /// Without a device, it has no renderer until `replace_device`.
    WorldState(const WorldOptions& options, std::unique_ptr<RendererFactory> factory, std::optional<WGPUDevice> device);
    WorldState(const WorldState&) = delete;
    WorldState& operator=(const WorldState&) = delete;
    WorldState(WorldState&&) = delete;
    WorldState& operator=(WorldState&&) = delete;
    ~WorldState() = default;

    void replace_device(WGPUDevice device, std::string_view adapter);
    /// As `World::update`, with a step that has been checked and scaled.
    void update(double seconds);
    void wait();
    /// Makes the runtime's scenery and the renderer's, or neither.
    void open_scenery();

    /// Has the renderer take the changes of these stores now, and not in the next frame.
    template <class... Stores>
    void upload(Stores&... stores) {
        renderer_.use([&](Renderer& renderer) { (renderer.upload(stores), ...); });
    }
    /// Once memory has run out, gives back the room of what has been unloaded, without the usual wait.
    void give_back_memory();
    /// Passes each to the host's log, as coming from `source`.
    void warn(std::string_view source, const std::vector<std::string>& warnings) const;

    /// `asked`, unless that is the default, which depends on the back end.
    [[nodiscard]] std::uint32_t world_budget(std::uint32_t asked) const;

    [[nodiscard]] Runtime& runtime() { return *runtime_; }
    [[nodiscard]] RendererSlot& renderer() { return renderer_; }
    [[nodiscard]] const Host& host() const { return host_; }

private:
    void log_overload();

    Host host_;
    OverloadLog overload_log_;
    RendererSlot renderer_;
    std::unique_ptr<Runtime> runtime_;  ///< Made once the first renderer has told its capacity.
};

}  // namespace brazier
