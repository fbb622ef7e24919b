#include "formats/effect/text_reader.h"

#include <cctype>

#include "effect/stroke_font.h"
#include "formats/effect/field_readers.h"
#include "formats/effect/strip_reader.h"

namespace brazier {
namespace {

constexpr std::size_t kMaxCharacters = 32;
/// With more, a float could not tell a digit from the next.
constexpr int kMaxDigits = 6;

/// The characters of UTF-8 text.
std::vector<std::string> characters_of(std::string_view text) {
    std::vector<std::string> characters;
    for (const char byte : text) {
        if (characters.empty() || (static_cast<unsigned char>(byte) & 0xc0U) != 0x80U) characters.emplace_back();
        characters.back() += byte;
    }
    return characters;
}

/// One square of the mesh.
struct Glyph {
    double frame = 0;         ///< For a digit of the number, that of 0.
    double place = 0;         ///< Characters before it, not counting the number's.
    double follows = 0;       ///< 1 if the number's digits count among those.
    double inverse_unit = 0;  ///< For a digit of the number, one over what it is worth.
};

class Font {
public:
    Font(const Node& characters, const Sprite& sprite)
        : is_ours_(!characters), characters_(characters_of(characters.text_or(StrokeFont::kCharacters))) {
        if (characters_.size() > std::size_t{sprite.columns} * sprite.rows)
            characters.refuse("these are ", characters_.size(), " characters, and the sprite's flipbook has only ",
                              sprite.columns * sprite.rows, " frames");
    }

    /// Refuses at `node` one that it lacks.
    [[nodiscard]] double frame_of(std::string character, const Node& node) const {
        if (is_ours_ && character.size() == 1)
            character[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(character[0])));
        const auto found = std::ranges::find(characters_, character);
        if (found == characters_.end())
            node.refuse("the font has no ", in_quotes(character),
                        R"(; for one of your own, give "characters" and a flipbook)");
        return static_cast<double>(found - characters_.begin());
    }

    [[nodiscard]] double frame_of_zero(const Node& node) const {
        const double zero = frame_of("0", node);
        for (int digit = 1; digit < 10; ++digit) {
            if (frame_of(std::to_string(digit), node) != zero + digit)
                node.refuse("the font's digits must be in order, from 0 to 9");
        }
        return zero;
    }

private:
    bool is_ours_;
    std::vector<std::string> characters_;
};

/// Its squares, and how many characters it has besides the number's.
std::pair<std::vector<Glyph>, double> lay_out(const Node& string, const Node& number, const Font& font) {
    const std::vector<std::string> characters = characters_of(string || !number ? string.text() : "#");
    if (characters.size() > kMaxCharacters) string.refuse("this can have at most ", kMaxCharacters, " characters");
    if (number && std::ranges::count(characters, "#") != 1)
        string.refuse(R"(this must have one "#", where the number goes)");
    std::vector<Glyph> glyphs;
    double place = 0;
    double follows = 0;
    for (const std::string& character : characters) {
        if (number && character == "#") {
            follows = 1;
            const double zero = font.frame_of_zero(number);
            for (int digit = 0; digit < kMaxDigits; ++digit)
                glyphs.push_back(
                    {.frame = zero, .place = place - 1 - digit, .follows = 1, .inverse_unit = std::pow(10.0, -digit)});
            continue;
        }
        if (character != " ")
            glyphs.push_back({.frame = font.frame_of(character, string), .place = place, .follows = follows});
        ++place;
    }
    if (glyphs.empty()) string.refuse("this has nothing to show");
    return {glyphs, place};
}

/// A field of the glyph that a corner belongs to.
Expr of_glyph(const std::vector<Glyph>& glyphs, double Glyph::* field) {
    Curve table;
    double start = -0.5;
    for (const Glyph& glyph : glyphs) {
        table.add_line(start, start + 2, glyph.*field, glyph.*field);
        start += 2;
    }
    return Expr::curve(std::move(table), Expr::input(Op::V));
}

/// Every corner is at X = 1, and its own width takes it to its place.
std::vector<CornerRecord> squares(std::size_t count) {
    std::vector<CornerRecord> mesh;
    for (std::size_t square = 0; square < count; ++square) {
        for (const std::size_t corner : {0, 2, 1, 1, 2, 3}) {
            const std::size_t row = corner / 2;
            mesh.push_back({.position = {1, 0.5F - static_cast<float>(row), 0},
                            .uv = vec2(corner % 2, (2 * square) + row),
                            .color = ~0U});
        }
    }
    return mesh;
}

const Image& own_texture_of(const Sprite& sprite) {
    if (!sprite.layering) return *sprite.texture;
    const auto is_color = [](const TextureLayer& layer) { return layer.record.kind == LayerUse::Multiply; };
    return *std::ranges::find_if(sprite.layering->layers, is_color)->texture;
}

}  // namespace

Sprite sprite_for_text(const Node& text) {
    Sprite sprite;
    sprite.blend = BlendMode::Normal;
    if (text["characters"]) return sprite;
    sprite.texture = StrokeFont::image();
    sprite.columns = StrokeFont::kColumns;
    sprite.rows = StrokeFont::kRows;
    return sprite;
}

void read_text(const Node& node, const ValueReader& values, Emitter& emitter) {
    refuse_other_bodies(node, "text");
    const Node own = node["text"];
    Fields fields(own);
    const Node string = fields["string"];
    const Node number = fields["number"];
    const Node characters = fields["characters"];
    const Node spacing = fields["spacing"];
    fields.refuse_unknown();
    const Node sprite = node["sprite"];
    if (emitter.sprite.hidden) sprite.refuse("text needs a sprite");
    const bool has_own_font = sprite.is_object() && sprite["texture"];
    if (has_own_font != static_cast<bool>(characters))
        characters.refuse(R"(a font of your own needs both these "characters" and the sprite's "texture")");

    const auto [glyphs, others] = lay_out(string, number, Font(characters, emitter.sprite));
    const Expr whole =
        number
            ? Expr::binary(Op::Min, Expr::unary(Op::Floor, Expr::unary(Op::Abs, values.value(number, kInLife)) + 0.5),
                           std::pow(10, kMaxDigits) - 1)
            : 0;
    Curve count;
    for (int digits = 1; digits <= kMaxDigits; ++digits)
        count.add_line(digits == 1 ? -1 : std::pow(10, digits - 1) - 0.5, std::pow(10, digits) - 0.5, digits, digits);
    const Expr digits = number ? Expr::curve(std::move(count), whole) : 0;

    // A leading zero has no width.
    const Expr inverse_unit = of_glyph(glyphs, &Glyph::inverse_unit);
    const Expr is_leading = step(1e-9, inverse_unit) * step(inverse_unit, 0.5) * step(whole * inverse_unit, 0.999999);
    const Expr middle =
        of_glyph(glyphs, &Glyph::place) + (digits * (of_glyph(glyphs, &Glyph::follows) - 0.5)) + ((1 - others) / 2);
    const Expr across =
        (middle * (spacing ? spacing.number(0.1, 10) : 0.85)) + ((Expr::input(Op::U) - 0.5) * (1 - is_leading));

    Sprite& look = emitter.sprite;
    const Image& image = own_texture_of(look);
    const double aspect =
        static_cast<double>(image.width) * look.rows / (static_cast<double>(image.height) * look.columns);
    emitter.mesh = squares(glyphs.size());
    emitter.proportions[0] = checked(own, emitter.proportions[0] * across * aspect);
    look.frame = checked(own, of_glyph(glyphs, &Glyph::frame) + mod(Expr::unary(Op::Floor, whole * inverse_unit), 10));
    look.has_strips = true;
}

}  // namespace brazier
