#pragma once

#include <array>
#include <bitset>

#include "render/gl/api.h"

namespace brazier::gl {

/// The texture units that the presenter uses. The atlas alone is an array.
enum Unit : std::uint8_t { kAtlasUnit, kLooksUnit, kDepthUnit, kColorUnit, kUnits };

/// Saves all the state that the presenter changes or depends on, and sets it to plain values: blending and the depth
/// test on, and all else off. It puts the host's back when it goes.
class BorrowedState {
public:
    explicit BorrowedState(const Api& gl);
    BorrowedState(const BorrowedState&) = delete;
    BorrowedState& operator=(const BorrowedState&) = delete;
    BorrowedState(BorrowedState&&) = delete;
    BorrowedState& operator=(BorrowedState&&) = delete;
    ~BorrowedState();

    /// Of the first draw buffer, for colour and then for alpha.
    void set_blend_factors(const std::array<Enum, 4>& factors) const;

private:
    /// What has a value to put in place of the host's.
    struct Settings {
        std::bitset<32> switches;
        bool blends = true;
        std::array<Enum, 4> blend_factors{kOne, kZero, kOne, kZero};
        std::array<Enum, 2> blend_equations{kFuncAdd, kFuncAdd};
        std::array<Int, 4> color_mask{1, 1, 1, 1};
        bool tests_depth = true, writes_depth = true;
        Enum depth_func = kLequal;
        std::array<float, 2> depth_range{0, 1};
        std::array<Int, 2> polygon_modes{kFill, kFill};
        std::array<Int, 7> unpacking{4};
        std::array<Name, kUnits> samplers{};
        Name unpack_buffer = 0;
    };

    /// What the presenter binds as it needs to.
    struct Bindings {
        Name program = 0, vertex_array = 0, array_buffer = 0, uniform_buffer = 0;
        std::array<std::int64_t, 3> block{};  ///< The buffer, start and size at uniform binding 0.
        Enum active_texture = 0;
        std::array<Name, kUnits> textures{};
        Name read_framebuffer = 0, draw_framebuffer = 0;
    };

    void save_settings();
    void save_bindings();
    void apply(const Settings& settings) const;
    void restore_bindings() const;
    /// The shader writes one colour, and would leave a framebuffer's others undefined.
    void keep_first_draw_buffer();

    const Api& gl_;
    Settings settings_;
    Bindings bindings_;
    std::array<Enum, 16> draw_buffers_{};
    Int draw_buffer_count_ = 0;
};

}  // namespace brazier::gl
