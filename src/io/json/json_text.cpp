#include "io/json/json_text.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <vector>

#include "core/text.h"

namespace brazier {
namespace {

constexpr std::size_t kMaxTextMebibytes = 32, kMaxValues = 1U << 21U;

void append_utf8(std::string& text, std::uint32_t letter) {
    const unsigned more = (letter >= 0x80 ? 1 : 0) + (letter >= 0x800 ? 1 : 0) + (letter >= 0x10000 ? 1 : 0);
    text += static_cast<char>((more == 0 ? 0 : 0xff80U >> more) | (letter >> (6 * more)));
    for (unsigned byte = more; byte-- > 0;) text += static_cast<char>(0x80U | ((letter >> (6 * byte)) & 0x3fU));
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
    const auto unit = [&](std::size_t at) {
        const std::uint32_t first = static_cast<unsigned char>(bytes[at]);
        const std::uint32_t second = static_cast<unsigned char>(bytes[at + 1]);
        return big_endian ? (first << 8U) | second : (second << 8U) | first;
    };
    std::string text;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        std::uint32_t letter = unit(at);
        if ((letter & 0xfc00U) == 0xd800U && at + 3 < bytes.size()) {
            at += 2;
            letter = 0x10000 + ((letter & 0x3ffU) << 10U) + (unit(at) & 0x3ffU);
        }
        append_utf8(text, letter);
    }
    return text;
}

/// The offset of the quote that closes the string, or the end.
std::size_t end_of_string(const std::string& text, std::size_t opening) {
    std::size_t at = opening + 1;
    while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
    return at;
}

/// Blanks a comment that begins at `at`. One that is never closed is left for the parser to refuse.
void blank_comment(std::string& text, std::size_t at) {
    std::size_t end = at;
    if (text.compare(at, 2, "//") == 0) {
        end = std::min(text.find_first_of("\r\n", at), text.size());
    } else if (text.compare(at, 2, "/*") == 0) {
        const std::size_t closing = text.find("*/", at + 2);
        end = closing == std::string::npos ? at : closing + 2;
    }
    std::replace_if(&text[at], &text[end], [](char c) { return c != '\n'; }, ' ');
}

/// The lists and objects that have begun and not ended, with their keys.
class OpenValues {
public:
    void begin() { first_keys_.push_back(static_cast<std::ptrdiff_t>(keys_.size())); }
    void add_key(std::string_view key) { keys_.push_back(key); }

    [[nodiscard]] std::size_t depth() const { return first_keys_.size(); }
    /// Of the innermost.
    [[nodiscard]] std::size_t keys() const { return keys_.size() - (first_keys_.empty() ? 0 : first_keys_.back()); }

    /// Returns the later of two keys that are alike.
    std::optional<std::string_view> end() {
        if (first_keys_.empty()) return std::nullopt;
        const auto first = keys_.begin() + first_keys_.back();
        first_keys_.pop_back();
        std::sort(first, keys_.end());
        std::optional<std::string_view> twice;
        if (const auto twin = std::adjacent_find(first, keys_.end()); twin != keys_.end())
            twice = twin[0].data() > twin[1].data() ? twin[0] : twin[1];
        keys_.erase(first, keys_.end());
        return twice;
    }

private:
    std::vector<std::string_view> keys_;
    std::vector<std::ptrdiff_t> first_keys_;
};

class Surveyor {
public:
    Surveyor(const std::string& text, std::string_view name) : text_(text), name_(name) {}

    /// Of the token at `at`, which follows one that began with `previous`. Returns where it ends.
    std::size_t note(std::size_t at, char previous) {
        const char c = text_[at];
        if (c == '"') {
            const std::size_t end = end_of_string(text_, at);
            quoted_ = std::string_view(text_).substr(at + 1, end - at - 1);
            if (previous == ':' && outermost_value_ != nullptr) *outermost_value_ = quoted_;
            return end;
        }
        if (c == ':' && previous == '"') {
            open_.add_key(quoted_);
            at_most(at, open_.keys(), kMaxEntries, "this object has more than ", " entries");
            survey.key_levels += std::bit_width(open_.keys() / 8);
            const bool is_outermost = open_.depth() == 1 && survey.outermost.size() < kMaxEntries;
            outermost_value_ = is_outermost ? &survey.outermost[quoted_] : nullptr;
        } else if (c == '[' || c == '{') {
            open_.begin();
            at_most(at, open_.depth(), kMaxNesting, "it is nested more than ", " deep");
        } else if (c == ']' || c == '}') {
            survey.repeated_key = open_.end().value_or(survey.repeated_key);
        }
        if (c == ',' || c == ':' || c == '[' || c == '{')
            at_most(at, ++survey.values, kMaxValues, "it has more than ", " keys and values");
        return at;
    }

    Survey survey;

private:
    void at_most(std::size_t at, std::size_t amount, std::size_t most, std::string_view before,
                 std::string_view after) const {
        if (amount > most) fail(ErrorCode::BadFile, name_, ":", place_in(text_, at), ": ", before, most, after);
    }

    const std::string& text_;
    std::string_view name_, quoted_;
    std::string_view* outermost_value_ = nullptr;
    OpenValues open_;
};

std::string decoded(std::string_view bytes) {
    if (bytes.starts_with("\xef\xbb\xbf")) return std::string(bytes.substr(3));
    if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff"))
        return from_utf16(bytes.substr(2), bytes[0] == '\xfe');
    if (bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0)) return from_utf16(bytes, bytes[0] == 0);
    return std::string(bytes);
}

}  // namespace

std::string to_utf8(std::string_view bytes, std::string_view name) {
    // UTF-16 counts as the UTF-8 that it becomes, which is at least half its size.
    if (bytes.size() <= (2 * kMaxTextMebibytes << 20U) + 2) {
        if (std::string text = decoded(bytes); text.size() <= kMaxTextMebibytes << 20U) return text;
    }
    fail(ErrorCode::BadFile, name, ": JSON can be at most ", kMaxTextMebibytes,
         " MiB; keep images and buffers in files");
}

Survey make_strict(std::string& text, std::string_view name) {
    Surveyor surveyor(text, name);
    char previous = '[';
    std::size_t loose_comma = std::string::npos;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '/') blank_comment(text, at);
        const char c = text[at];
        if (c == '/') break;
        if (c == ' ' || c == '\t' || c == '\n' || c == '\r') continue;
        if ((c == ']' || c == '}') && loose_comma != std::string::npos) text[loose_comma] = ' ';
        loose_comma = c == ',' && previous != '[' && previous != '{' ? at : std::string::npos;
        at = surveyor.note(at, previous);
        previous = c;
    }
    return std::move(surveyor.survey);
}

std::string place_in(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    const auto begins_letter = [](char c) { return (static_cast<unsigned char>(c) & 0xc0U) != 0x80U; };
    return concat(std::ranges::count(before, '\n') + 1, ":", std::ranges::count_if(line, begins_letter) + 1);
}

}  // namespace brazier
