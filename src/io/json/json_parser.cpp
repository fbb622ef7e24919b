#include "io/json/json_parser.h"

#include <rapidjson/encodedstream.h>
#include <rapidjson/error/en.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include <algorithm>
#include <bit>

#include "core/text.h"

namespace brazier {
namespace {

constexpr std::size_t kMaxTextMebibytes = 32, kMaxValues = 1U << 21U, kMaxEntries = 1U << 14U;
constexpr double kStepsPerValue = 4, kStepsPerKeyLevel = 3, kParsedBytesPerStep = 4;

void check_text_size(std::size_t bytes, std::string_view name) {
    if (bytes > kMaxTextMebibytes << 20U)
        fail(ErrorCode::BadFile, name, ": JSON can be at most ", kMaxTextMebibytes,
             " MiB; keep images and buffers in files");
}

std::string to_utf8(std::string_view bytes, std::string_view name) {
    // RapidJSON tells the encoding from the first four bytes, and reads whole code units.
    if (bytes.size() < 4) return to_utf8(std::string(bytes).append(4 - bytes.size(), '\0'), name);
    rapidjson::MemoryStream raw(bytes.data(), bytes.size() / 2 * 2);
    rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream> units(raw);
    if (units.GetType() == rapidjson::kUTF8) {
        bytes.remove_prefix(units.HasBOM() ? 3 : 0);
        check_text_size(bytes.size(), name);
        return std::string(bytes);
    }

    // NOLINTBEGIN(readability-identifier-naming): RapidJSON calls it by this name.
    struct {
        std::string text;
        void Put(char byte) { text += byte; }
    } output;
    // NOLINTEND(readability-identifier-naming)
    while (units.Peek() != 0 || raw.Tell() < raw.size_) {
        // Half a surrogate pair becomes invalid UTF-8, which the parser refuses anywhere but in a comment.
        if (!rapidjson::Transcoder<rapidjson::AutoUTF<unsigned>, rapidjson::UTF8<>>::Transcode(units, output))
            output.Put('\xff');
        check_text_size(output.text.size(), name);
    }
    return std::move(output.text);
}

// NOLINTBEGIN(readability-identifier-naming): RapidJSON's streams and handlers must have these names.

/// The text as the parser sees it. RapidJSON ends a comment only at a line feed, and takes any zero byte for the end of
/// the text. So a carriage return is shown to it as a line feed, and a zero as another control character.
class TextStream : public rapidjson::MemoryStream {
public:
    explicit TextStream(std::string_view text) : MemoryStream(text.data(), text.size()) {}

    // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): the parser is a template over this class.
    [[nodiscard]] char Peek() const { return src_ == end_ ? '\0' : shown(*src_); }
    char Take() { return src_ == end_ ? '\0' : shown(*src_++); }
    // NOLINTEND(bugprone-derived-method-shadowing-base-method)

private:
    static char shown(char byte) {
        if (byte == '\r') return '\n';
        return byte == '\0' ? '\1' : byte;
    }
};

/// Builds the tree from the parser's events, and holds it to the limits. An event comes just after its token.
class TreeBuilder {
public:
    TreeBuilder(ParsedJson& parsed, const TextStream& stream, std::string_view name, std::size_t kept_depth)
        : parsed_(parsed), text_(parsed.text), stream_(stream), name_(name), kept_depth_(kept_depth) {}

    bool Null() {
        const std::size_t start = stream_.Tell() - 4;
        parsed_.has_null = true;
        return add(std::monostate(), start);
    }
    bool Bool(bool value) { return add(value, stream_.Tell() - (value ? 4 : 5)); }
    bool Int(int value) { return Double(value); }
    bool Uint(unsigned value) { return Double(value); }
    bool Int64(std::int64_t value) { return Double(static_cast<double>(value)); }
    bool Uint64(std::uint64_t value) { return Double(static_cast<double>(value)); }
    bool Double(double value) { return add(value, text_.find_last_not_of("0123456789+-.eE", stream_.Tell() - 1) + 1); }
    /// Called only under a flag that is not set.
    static bool RawNumber(const char* /*digits*/, std::size_t /*length*/, bool /*copy*/) { return false; }
    bool String(const char* text, std::size_t length, bool /*copy*/) {
        return add(std::string(text, length), string_start());
    }

    bool Key(const char* key, std::size_t length, bool /*copy*/) {
        const std::size_t start = string_start();
        count_value(start);
        if (is_skipping()) return true;
        auto& members = std::get<JsonValue::Object>(open_.back()->data);
        if (members.size() == kMaxEntries) refuse(start, concat("this object has more than ", kMaxEntries, " entries"));
        members.push_back({.key = {key, length}, .key_start = static_cast<std::uint32_t>(start), .value = {}});
        // Sorting and searching cost more in a wide object.
        parsed_.steps += kStepsPerKeyLevel * static_cast<double>(std::bit_width(members.size() / 8));
        return true;
    }

    bool StartArray() { return open(JsonValue::List()); }
    bool StartObject() { return open(JsonValue::Object()); }
    bool EndArray(std::size_t /*items*/) { return close(); }
    bool EndObject(std::size_t /*members*/) { return close(); }
    // NOLINTEND(readability-identifier-naming)

    /// Closes what a syntax error left open.
    void finish() {
        while (!open_.empty()) close();
    }

private:
    using Data = decltype(JsonValue::data);

    [[noreturn]] void refuse(std::size_t offset, const std::string& cause) const {
        fail(ErrorCode::BadFile, name_, ":", line_and_column(text_, offset), ": ", cause);
    }

    /// The opening quote of the string that was just read. Any quote within it follows a backslash.
    [[nodiscard]] std::size_t string_start() const {
        std::size_t quote = text_.rfind('"', stream_.Tell() - 2);
        while (quote > 0 && text_[quote - 1] == '\\') quote = text_.rfind('"', quote - 1);
        return quote;
    }

    /// Every key and value counts, but for the root.
    void count_value(std::size_t start) {
        if (++values_ > kMaxValues) refuse(start, concat("it has more than ", kMaxValues, " keys and values"));
        parsed_.steps += kStepsPerValue;
    }

    [[nodiscard]] bool is_skipping() const { return open_.size() > kept_depth_ + 1; }

    /// Returns the value in the tree, or null if it is not kept.
    JsonValue* store(Data data, std::size_t start) {
        if (!open_.empty()) count_value(start);
        if (is_skipping()) return nullptr;
        JsonValue* slot = &parsed_.root;
        if (!open_.empty()) {
            Data& parent = open_.back()->data;
            auto* list = std::get_if<JsonValue::List>(&parent);
            slot = list != nullptr ? &list->emplace_back() : &std::get<JsonValue::Object>(parent).back().value;
        }
        *slot = {.data = std::move(data),
                 .start = static_cast<std::uint32_t>(start),
                 .end = static_cast<std::uint32_t>(stream_.Tell())};
        return slot;
    }

    bool add(Data data, std::size_t start) {
        store(std::move(data), start);
        return true;
    }

    bool open(Data empty) {
        const std::size_t start = stream_.Tell() - 1;
        // This also bounds the parser's recursion.
        if (open_.size() == kMaxNesting) refuse(start, concat("it is nested more than ", kMaxNesting, " deep"));
        open_.push_back(store(std::move(empty), start));
        return true;
    }

    bool close() {
        JsonValue* value = open_.back();
        open_.pop_back();
        if (value == nullptr) return true;
        // After a trailing comma, the event comes before the closing bracket.
        const char last = text_[stream_.Tell() - 1];
        value->end = static_cast<std::uint32_t>(stream_.Tell() + (last == ']' || last == '}' ? 0 : 1));
        if (auto* members = std::get_if<JsonValue::Object>(&value->data)) sort_members(*members);
        return true;
    }

    void sort_members(JsonValue::Object& members) {
        // Of equal keys the last comes first, so that it is the one kept.
        std::ranges::sort(members, [](const JsonMember& a, const JsonMember& b) {
            const int order = a.key.compare(b.key);
            return order != 0 ? order < 0 : a.key_start > b.key_start;
        });
        const auto repeated = std::ranges::adjacent_find(members, {}, &JsonMember::key);
        if (repeated == members.end()) return;
        parsed_.repeated_key = {.offset = repeated->key_start,
                                .message = concat(in_quotes(repeated->key), " is given twice; keep one")};
        members.erase(std::ranges::unique(members, {}, &JsonMember::key).begin(), members.end());
    }

    ParsedJson& parsed_;
    std::string_view text_;
    const TextStream& stream_;
    std::string_view name_;
    /// The lists and objects that have begun and not ended. None moves, since only the innermost grows.
    std::vector<JsonValue*> open_;
    std::size_t kept_depth_, values_ = 0;
};

/// RapidJSON's message in the style of ours, or a plainer one where its own would mislead.
std::string describe_syntax_error(const rapidjson::ParseResult& error, std::string_view text) {
    if (error.Code() == rapidjson::kParseErrorUnspecificSyntaxError)
        return "a comment must begin with //, or lie between /* and */";
    if (error.Offset() >= text.size()) return "it ends too soon";
    if (text[error.Offset()] == '\0') return "it holds a zero byte";
    if (error.Code() == rapidjson::kParseErrorValueInvalid)
        return "a value must be a number in digits, text in double quotes, a list, an object, true, false or null";
    if (error.Code() == rapidjson::kParseErrorStringInvalidEncoding) {
        return static_cast<unsigned char>(text[error.Offset()]) < ' '
                   ? "a closing quote is missing, or a line break or tab in quotes is not written as \\n or \\t"
                   : "this text is not Unicode; save the file as UTF-8";
    }
    std::string message = rapidjson::GetParseError_En(error.Code());
    message.front() += 'a' - 'A';
    message.pop_back();  // Its full stop.
    return message;
}

}  // namespace

const JsonValue& JsonValue::null() {
    static const JsonValue value;
    return value;
}

std::string_view JsonValue::text() const {
    return is<std::string>() ? std::get<std::string>(data) : std::string_view();
}

std::span<const JsonValue> JsonValue::items() const {
    return is<List>() ? std::get<List>(data) : std::span<const JsonValue>();
}

std::span<const JsonMember> JsonValue::members() const {
    return is<Object>() ? std::get<Object>(data) : std::span<const JsonMember>();
}

const JsonValue* JsonValue::find(std::string_view key) const {
    const std::span<const JsonMember> sorted = members();
    const auto found = std::ranges::lower_bound(sorted, key, {}, &JsonMember::key);
    return found != sorted.end() && found->key == key ? &found->value : nullptr;
}

const JsonValue& JsonValue::operator[](std::string_view key) const {
    const JsonValue* value = find(key);
    return value != nullptr ? *value : null();
}

ParsedJson parse_json(std::string_view bytes, std::string_view name, std::size_t kept_depth) {
    constexpr unsigned kFlags = rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag |
                                rapidjson::kParseFullPrecisionFlag | rapidjson::kParseValidateEncodingFlag;
    ParsedJson parsed;
    parsed.text = to_utf8(bytes, name);
    parsed.text.erase(parsed.text.find_last_not_of('\0') + 1);  // Padding.
    parsed.steps = static_cast<double>(parsed.text.size()) / kParsedBytesPerStep;
    TextStream stream(parsed.text);
    TreeBuilder builder(parsed, stream, name, kept_depth);
    const rapidjson::ParseResult result = rapidjson::Reader().Parse<kFlags>(stream, builder);
    builder.finish();
    if (!result.IsError()) return parsed;

    // A zero byte after the root value ends the text, as in a C string.
    const bool at_end = parsed.text[result.Offset()] == '\0';
    if (at_end && result.Code() == rapidjson::kParseErrorDocumentRootNotSingular) return parsed;
    parsed.is_empty = result.Code() == rapidjson::kParseErrorDocumentEmpty;
    parsed.syntax_error = {.offset = result.Offset(), .message = describe_syntax_error(result, parsed.text)};
    return parsed;
}

std::string line_and_column(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    const auto begins_letter = [](char c) { return (static_cast<unsigned char>(c) & 0xc0U) != 0x80U; };
    return concat(std::ranges::count(before, '\n') + 1, ":", std::ranges::count_if(line, begins_letter) + 1);
}

}  // namespace brazier
