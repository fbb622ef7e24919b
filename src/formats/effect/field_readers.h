// Small readers that the parts of an emitter share.
#pragma once

#include "formats/common/values.h"
#include "formats/effect/value_reader.h"

namespace brazier {

/// What a field's curves run over by default: the emitter's cycle for what is fixed at birth, and otherwise the life.
inline constexpr Op kAtBirth = Op::Cycle;
inline constexpr Op kInLife = Op::Progress;

inline vec3 read_scale(const Node& node) {
    return node.is_list() ? read_numbers<3>(node) : vec3(static_cast<float>(node.number()));
}

/// A colour that is no formula: in hexadecimal, or three or four numbers.
inline vec4 read_fixed_color(const Node& node) {
    if (node.is_text()) return read_hex_color(node);
    vec4 color(1);
    int channel = 0;
    for (const Node& level : node.list(3, 4)) color[channel++] = static_cast<float>(level.number(0, kBrightestColor));
    return color;
}

template <class Enum, std::size_t Count>
Enum read_choice(const Node& node, Enum fallback,
                 const std::string_view (&names)[Count]) {  // NOLINT(*-avoid-c-arrays): takes a braced list.
    return node ? static_cast<Enum>(node.choice(names)) : fallback;
}

/// Leaves `field` as it is if `node` is absent.
template <class Field>
void read_field(const ValueReader& values, const Node& node, Field& field, Op over = kInLife) {
    if (!node) return;
    if constexpr (std::is_same_v<Field, Vector>) {
        field = values.vector(node, over);
    } else {
        field = values.value(node, over);
    }
}

/// One value for all axes, or three. Leaves `vector` as it is if `node` is absent.
inline void read_each_axis(const ValueReader& values, const Node& node, Vector& vector, Op over = kInLife) {
    if (values.is_vector(node)) {
        vector = values.vector(node, over);
    } else if (node) {
        vector.fill(values.value(node, over));
    }
}

}  // namespace brazier
