#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "brazier/image.hpp"
#include "brazier/view.hpp"
#include "brazier/world.hpp"

namespace brazier {

/// A window, by the handles that a windowing library gives.
struct NativeWindow {
    enum class System : std::uint8_t { NoWindow, X11, Wayland, Win32, Metal };

    System system = System::NoWindow;  ///< Says what the two handles are.
    void* display = nullptr;           ///< A Display, wl_display or HINSTANCE.
    std::uintptr_t window = 0;         ///< A Window, wl_surface, HWND or CAMetalLayer.
};

struct StageOptions {
    std::uint32_t width = 1280, height = 720;  ///< Pixels. Zero counts as 1.
    NativeWindow window{};                     ///< Needed only to present. It must outlive the stage.
    bool depth = true;                         ///< Keep a depth buffer.
    std::uint32_t samples = 1;                 ///< 4 for smooth edges on scenery.
    bool portable = false;  ///< Ask for no more than WebGPU's default limits, as any browser has them.
    WorldOptions world{};   ///< The stage fills in `target` and `adapter`.
};

/// How the light that was drawn becomes a picture. A view in the display's colour space uses only the background.
struct Finish {
    Color background = Color::hex(0x0b0d12);  ///< sRGB. It is shown as given.
    float exposure = 1;                       ///< Multiplies the light before tone mapping: 0 to 10^6.
    float bloom = 0.25F;                      ///< The share of light that spreads: 0 to 1. Zero skips the passes.
};

struct AdapterInfo {
    std::string name;
    bool software = false;  ///< It is no real GPU, but a program that runs on the CPU.
};

/// A renderer for hosts that have none: a device, a world, an HDR target, bloom and tone mapping.
/// Throws `Error` from the call in which WebGPU reports one. If its device is lost, the next `draw` gets another; that
/// fails with `ErrorCode::NoGpu` while there is none, and may be tried again.
class BRAZIER_API Stage {
public:
    /// Finds a GPU, and makes a world and a target on it.
    explicit Stage(const StageOptions& options = {});
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    Stage(Stage&&) noexcept;
    Stage& operator=(Stage&&) noexcept;
    /// Destroys the stage and its world.
    ~Stage();

    /// It lasts as long as the stage.
    [[nodiscard]] World& world();
    /// The GPU's name, and whether it is a software one.
    [[nodiscard]] const AdapterInfo& adapter() const;

    /// Clears the target. A size of zero, as of a minimised window, is ignored.
    void resize(std::uint32_t width, std::uint32_t height);
    /// Draws the world into the HDR target, and submits.
    void draw(const Viewpoint& viewpoint, const DrawOptions& options = {});
    /// Draws another view over a part of the last, as for a minimap.
    void draw_inset(const Viewpoint& viewpoint, const Viewport& viewport, const DrawOptions& options = {});
    /// Shows what was last drawn in the window.
    void present(const Finish& finish = {});
    /// What was last drawn, as a picture. Waits for the GPU.
    [[nodiscard]] Image capture(const Finish& finish = {});
    /// The HDR target itself: premultiplied RGBA, top row first. Waits for the GPU.
    [[nodiscard]] std::vector<float> capture_light();

private:
    struct BRAZIER_HIDDEN Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace brazier
