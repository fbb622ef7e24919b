#include "formats/common/values.h"

#include <charconv>

namespace brazier {
namespace {

template <int Count>
glm::vec<Count, float> read_lengths(const Node& node) {
    glm::vec<Count, float> numbers(0);
    int part = 0;
    for (const Node& item : node.list(Count, Count))
        read_into(item.present(), numbers[part++], -kLongestLength, kLongestLength);
    return numbers;
}

}  // namespace

vec4 read_rotation(const Node& node) {
    if (node.list(3, 4).size() == 4) return read_direction<4>(node);
    const vec3 angles = read_numbers<3>(node) * static_cast<float>(kRadiansPerDegree);
    return compose(turn_about({1, 0, 0}, angles.x),
                   compose(turn_about({0, 1, 0}, angles.y), turn_about({0, 0, 1}, angles.z)));
}

vec4 read_hex_color(const Node& node) {
    const std::string_view text = node.text();
    const std::string_view digits = text.substr(text.empty() ? 0 : 1);
    const std::size_t width = digits.size() > 4 ? 2 : 1;
    const std::size_t channels = digits.size() / width;
    if (!text.starts_with('#') || channels < 3 || channels > 4 || digits.size() % width != 0 ||
        digits.find_first_not_of("0123456789abcdefABCDEF") != std::string_view::npos) {
        node.refuse(in_quotes(text), R"( is not a colour such as "#f60", "#ff6600" or "#ff660080")");
    }
    vec4 color(1);
    for (std::size_t channel = 0; channel < channels; ++channel) {
        const std::string_view part = digits.substr(channel * width, width);
        unsigned level = 0;
        std::from_chars(part.data(), part.data() + part.size(), level, 16);
        color[static_cast<int>(channel)] = static_cast<float>(level) / (width == 1 ? 15.0F : 255.0F);
    }
    return color;
}

void read_into(const Node& node, float& into, double min, double max) {
    if (node) into = static_cast<float>(node.number(min, max));
}

void read_into(const Node& node, std::uint32_t& into, int min, int max) {
    if (node) into = static_cast<std::uint32_t>(node.integer(min, max));
}

void read_into(const Node& node, bool& into) { into = node.boolean_or(into); }

void read_into(const Node& node, Vec2& into) {
    if (!node) return;
    const vec2 numbers = read_lengths<2>(node);
    into = {.x = numbers.x, .y = numbers.y};
}

void read_into(const Node& node, Vec3& into) {
    if (node) into = to_public(read_lengths<3>(node));
}

void read_into(const Node& node, Color& into) {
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

void read_into(const Node& node, Quat& into) {
    if (node) into = to_quat(read_rotation(node));
}

void read_into(const Node& node, Flicker& into) {
    Fields fields(node);
    read_into(fields["base"], into.base, 0, kStrongest);
    read_into(fields["noise"], into.noise, 0, kStrongest);
    const Node waves = fields["waves"];
    fields.refuse_unknown();
    std::size_t number = 0;
    for (const Node& item : waves.list_or_none(into.waves.size())) {
        Fields wave(item);
        read_into(wave["amplitude"], into.waves[number].amplitude, -kStrongest, kStrongest);
        read_into(wave["speed"], into.waves[number].speed, -kFastestWave, kFastestWave);
        read_into(wave["phase"], into.waves[number++].phase, -kStrongest, kStrongest);
        wave.refuse_unknown();
    }
}

void read_scale(const Node& node, Vec3& into) {
    if (node.is_number()) {
        into = to_public(vec3(static_cast<float>(node.number(-kLongestLength, kLongestLength))));
    } else {
        read_into(node, into);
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
        if (number != std::floor(number))
            node.refuse("this must be a whole number, not ", to_text_beside(number, std::round(number)));
        return static_cast<std::uint64_t>(number);
    }
    const std::string_view digits = node.text();
    std::uint64_t id = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), id);
    if (error != std::errc() || end != digits.data() + digits.size())
        node.refuse(in_quotes(digits), " is not a whole number below 2^64");
    return id;
}

}  // namespace brazier
