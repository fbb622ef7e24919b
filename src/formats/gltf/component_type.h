#pragma once

#include <cstdint>

namespace brazier::gltf {

/// What an accessor's numbers are stored as, by glTF's own codes.
enum class ComponentType : std::uint32_t {
    Int8 = 5120,
    Uint8 = 5121,
    Int16 = 5122,
    Uint16 = 5123,
    Uint32 = 5125,
    Float = 5126
};

/// Returns what `visit` makes of a zero of that type.
template <class Visit>
auto with_component_type(ComponentType type, const Visit& visit) {
    switch (type) {
        case ComponentType::Int8: return visit(std::int8_t{});
        case ComponentType::Uint8: return visit(std::uint8_t{});
        case ComponentType::Int16: return visit(std::int16_t{});
        case ComponentType::Uint16: return visit(std::uint16_t{});
        case ComponentType::Uint32: return visit(std::uint32_t{});
        default: return visit(float{});
    }
}

}  // namespace brazier::gltf
