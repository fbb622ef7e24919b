#include "io/json/json_builder.h"

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace brazier {
namespace {

constexpr std::size_t kLineWidth = 110;

/// Calls `visit` with each value in a list or an object, and the text that must come before it.
template <class Visit>
bool all_parts(const Json& value, const Visit& visit) {
    if (value.is_list()) return std::ranges::all_of(value.items(), [&](const Json& item) { return visit("", item); });
    return std::ranges::all_of(value.members(), [&](const Json::Member& member) {
        return visit(Json(member.key).compact() + ": ", member.value);
    });
}

/// Gives up, with part of it written, once `text` is longer than `max_size`.
bool write_on_one_line(const Json& value, std::size_t max_size, std::string& text) {
    if (!value.is_list() && !value.is_object()) {
        const bool whole =
            value.is_number() && std::abs(value.number()) < 1e15 && value.number() == std::floor(value.number());
        text += whole ? std::to_string(static_cast<std::int64_t>(value.number())) : value.compact();
        return text.size() <= max_size;
    }
    text += value.is_list() ? "[" : "{ ";
    const char* separator = "";
    const bool fits = all_parts(value, [&](std::string_view label, const Json& part) {
        text.append(std::exchange(separator, ", ")).append(label);
        return write_on_one_line(part, max_size, text);
    });
    text += value.is_list() ? "]" : " }";
    return fits;
}

void write_indented(const Json& value, const std::string& indent, std::string& text) {
    const std::size_t start = text.size();
    if (write_on_one_line(value, text.rfind('\n') + kLineWidth, text) || !(value.is_list() || value.is_object()))
        return;
    text.resize(start);
    text += value.is_list() ? '[' : '{';
    const std::string deeper = indent + "  ";
    const char* separator = "\n";
    all_parts(value, [&](std::string_view label, const Json& part) {
        text.append(std::exchange(separator, ",\n")).append(deeper).append(label);
        write_indented(part, deeper, text);
        return true;
    });
    text.append("\n").append(indent).append(value.is_list() ? "]" : "}");
}

}  // namespace

Json::Json() = default;
Json::Json(bool value) : data_(value) {}
Json::Json(int number) : data_(Number{.value = static_cast<double>(number), .is_integer = true}) {}
Json::Json(double number) : data_(Number{.value = number, .is_integer = false}) {}
Json::Json(const char* text) : Json(std::string(text)) {}
Json::Json(std::string_view text) : Json(std::string(text)) {}
Json::Json(std::string text) : data_(std::move(text)) {}
Json::Json(std::initializer_list<Member> members) : data_(std::vector<Member>(members)) {}

Json::Json(const Json& other) = default;
Json::Json(Json&& other) noexcept = default;
Json& Json::operator=(const Json& other) = default;
Json& Json::operator=(Json&& other) noexcept = default;
Json::~Json() = default;

Json Json::list(std::vector<Json> items) {
    Json value;
    value.data_ = std::move(items);
    return value;
}

Json Json::object() { return std::initializer_list<Member>(); }

double Json::number() const { return std::get<Number>(data_).value; }

const std::string& Json::text() const { return std::get<std::string>(data_); }

const std::vector<Json>& Json::items() const { return std::get<std::vector<Json>>(data_); }

std::vector<Json>& Json::items() {
    if (is_null()) *this = list();
    return std::get<std::vector<Json>>(data_);
}

const std::vector<Json::Member>& Json::members() const { return std::get<std::vector<Member>>(data_); }

Json& Json::operator[](std::size_t index) {
    if (index >= items().size()) items().resize(index + 1);
    return items()[index];
}

const Json& Json::operator[](std::size_t index) const { return items().at(index); }

void Json::push_back(Json item) { items().push_back(std::move(item)); }

Json& Json::operator[](std::string_view key) {
    if (is_null()) *this = object();
    auto& own = std::get<std::vector<Member>>(data_);
    if (const auto found = std::ranges::find(own, key, &Member::key); found != own.end()) return found->value;
    own.push_back({.key = std::string(key), .value = {}});
    return own.back().value;
}

const Json& Json::operator[](std::string_view key) const {
    static const Json null;
    const auto found = std::ranges::find(members(), key, &Member::key);
    return found != members().end() ? found->value : null;
}

bool Json::contains(std::string_view key) const {
    return is_object() && std::ranges::find(members(), key, &Member::key) != members().end();
}

void Json::erase(std::string_view key) {
    std::erase_if(std::get<std::vector<Member>>(data_), [key](const Member& member) { return member.key == key; });
}

bool Json::operator==(const Json& other) const = default;

template <class Writer>
void Json::write(Writer& writer) const {
    if (is_list()) {
        writer.StartArray();
        for (const Json& item : items()) item.write(writer);
        writer.EndArray();
    } else if (is_object()) {
        writer.StartObject();
        for (const auto& [key, value] : members()) {
            writer.Key(key.data(), static_cast<rapidjson::SizeType>(key.size()));
            value.write(writer);
        }
        writer.EndObject();
    } else if (is_text()) {
        writer.String(text().data(), static_cast<rapidjson::SizeType>(text().size()));
    } else if (is_number() && std::get<Number>(data_).is_integer) {
        writer.Int(static_cast<int>(number()));
    } else if (is_number() && std::isfinite(number())) {
        writer.Double(number());
    } else if (const bool* boolean = std::get_if<bool>(&data_)) {
        writer.Bool(*boolean);
    } else {
        writer.Null();
    }
}

std::string Json::compact() const {
    rapidjson::StringBuffer buffer;
    rapidjson::Writer<rapidjson::StringBuffer> writer(buffer);
    write(writer);
    return {buffer.GetString(), buffer.GetSize()};
}

std::string Json::pretty() const {
    std::string text;
    write_indented(*this, "", text);
    return text + '\n';
}

}  // namespace brazier
