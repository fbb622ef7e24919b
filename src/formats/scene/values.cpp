#include "formats/scene/values.h"

#include <charconv>

#include "formats/effect/field_readers.h"

namespace brazier::scene {
namespace {

template <int Count>
glm::vec<Count, float> read_lengths(const Node& node) {
    glm::vec<Count, float> numbers(0);
    int part = 0;
    for (const Node& item : node.list(Count, Count))
        read(item.present(), numbers[part++], -kLongestLength, kLongestLength);
    return numbers;
}

}  // namespace

void read(const Node& node, float& into, double min, double max) {
    if (node) into = static_cast<float>(node.number(min, max));
}

void read(const Node& node, std::uint32_t& into, int min, int max) {
    if (node) into = static_cast<std::uint32_t>(node.integer(min, max));
}

void read(const Node& node, bool& into) { into = node.boolean_or(into); }

void read(const Node& node, Vec2& into) {
    if (!node) return;
    const vec2 numbers = read_lengths<2>(node);
    into = {.x = numbers.x, .y = numbers.y};
}

void read(const Node& node, Vec3& into) {
    if (node) into = to_public(read_lengths<3>(node));
}

void read(const Node& node, Color& into) {
    if (!node) return;
    vec4 color(1);
    if (node.is_list()) {
        int channel = 0;
        for (const Node& level : node.list(3, 4)) {
            color[channel] = static_cast<float>(level.number(0, channel < 3 ? kBrightestTint : 1));
            ++channel;
        }
    } else {
        color = read_hex_color(node);
    }
    into = to_color(color);
}

void read(const Node& node, Quat& into) {
    if (node) into = to_quat(read_rotation(node));
}

void read(const Node& node, Flicker& into) {
    Fields fields(node);
    read(fields["base"], into.base, 0, kStrongest);
    read(fields["noise"], into.noise, 0, kStrongest);
    const Node waves = fields["waves"];
    fields.refuse_unknown();
    std::size_t number = 0;
    for (const Node& item : waves.list_or_none(into.waves.size())) {
        Fields wave(item);
        read(wave["amplitude"], into.waves[number].amplitude, -kStrongest, kStrongest);
        read(wave["speed"], into.waves[number].speed, -kFastestWave, kFastestWave);
        read(wave["phase"], into.waves[number++].phase, -kStrongest, kStrongest);
        wave.refuse_unknown();
    }
}

void read_scale(const Node& node, Vec3& into) {
    if (node.is_number()) {
        into = to_public(vec3(static_cast<float>(node.number(-kLongestLength, kLongestLength))));
    } else {
        read(node, into);
    }
}

void read_layers(const Node& node, std::uint32_t& into) {
    if (!node) return;
    into = 0;
    for (const Node& layer : node.list()) into |= 1U << static_cast<unsigned>(layer.integer(0, 31));
}

std::uint64_t read_id(const Node& node) {
    if (!node.is_text()) {
        const double number = node.number(0);
        if (number != std::floor(number)) node.refuse("this must be a whole number, not ", number);
        return static_cast<std::uint64_t>(number);
    }
    const std::string_view digits = node.text();
    std::uint64_t id = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), id);
    if (error != std::errc() || end != digits.data() + digits.size())
        node.refuse(in_quotes(digits), " is not a whole number below 2^64");
    return id;
}

}  // namespace brazier::scene
