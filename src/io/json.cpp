#include "io/json.h"

#define JSON_DIAGNOSTIC_POSITIONS 1
#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "io/json_text.h"

namespace brazier {
namespace {

using Json = nlohmann::json;

const Json& json_of(const void* value) {
    static const Json absent;
    return value == nullptr ? absent : *static_cast<const Json*>(value);
}

std::string describe(const Json& value) {
    if (value.is_string()) return in_quotes(value.get_ref<const std::string&>());
    if (value.is_array()) return "a list";
    return value.is_object() ? "an object" : value.dump();
}

/// The library's message, without its code, its position, and the text that it last read, which may be huge.
std::string cause_of(const Json::exception& error) {
    std::string_view message = error.what();
    const std::size_t dash = message.find(" - ");
    message.remove_prefix(dash == std::string_view::npos ? message.find("] ") + 2 : dash + 3);
    return std::string(message.substr(0, std::min<std::size_t>(message.find("; last read"), 200)));
}

bool is_plain_key(std::string_view key) {
    const auto plain = [](char c) { return c > ' ' && c < 0x7f && c != '.'; };
    return !key.empty() && key.size() <= 40 && std::ranges::all_of(key, plain);
}

}  // namespace

struct Document::Tree {
    Json root;
};

Document::Document(std::string_view bytes, std::string name, bool has_lines)
    : name_(std::move(name)), text_(to_utf8(bytes)), has_lines_(has_lines), tree_(std::make_unique<Tree>()) {
    if (const std::size_t offset = make_strict(text_); offset != std::string::npos) {
        fail(ErrorCode::BadFile, place(offset), ": it is nested more than ", kDeepestNesting, " deep");
    }
    if (text_.find_first_not_of(" \t\r\n") == std::string::npos) fail(ErrorCode::BadFile, name_, ": the file is empty");
    try {
        tree_->root = Json::parse(text_);
    } catch (const Json::parse_error& error) {
        fail(ErrorCode::BadFile, place(error.byte - 1), ": this is not valid JSON: ", cause_of(error));
    } catch (const Json::exception& error) {
        fail(ErrorCode::BadFile, name_, ": this is not valid JSON: ", cause_of(error));
    }
}

Document::~Document() = default;

Node Document::root() const { return {*this, &tree_->root, "", 0}; }

std::string Document::place(std::size_t offset) const {
    return has_lines_ ? concat(name_, ":", place_in(text_, offset)) : name_;
}

Node::Node(const Document& document, const void* value, std::string path, std::size_t offset)
    : document_(&document),
      value_(value),
      path_(std::move(path)),
      offset_(value == nullptr ? offset : json_of(value).start_pos()) {}

Node::operator bool() const { return !json_of(value_).is_null(); }
bool Node::is_number() const { return json_of(value_).is_number(); }
bool Node::is_boolean() const { return json_of(value_).is_boolean(); }
bool Node::is_text() const { return json_of(value_).is_string(); }
bool Node::is_list() const { return json_of(value_).is_array(); }
bool Node::is_object() const { return json_of(value_).is_object(); }

void Node::refuse_for(const std::string& cause) const {
    fail(ErrorCode::BadFile, document_->place(offset_), ": ", path_, path_.empty() ? "" : ": ", cause);
}

void Node::expect(bool holds, std::string_view type) const {
    if (value_ == nullptr) refuse("this is missing; it must be ", type);
    if (!holds) refuse("this must be ", type, ", not ", describe(json_of(value_)));
}

double Node::number(double min, double max) const {
    expect(is_number(), "a number");
    const auto value = json_of(value_).get<double>();
    if (value < min || value > max)
        refuse("this must be ", value < min ? "at least " : "at most ", value < min ? min : max, ", not ", value);
    return value;
}

int Node::integer(int min, int max) const {
    const double value = number(min, max);
    expect(value == std::floor(value), "a whole number");
    return static_cast<int>(value);
}

bool Node::boolean() const {
    expect(is_boolean(), "true or false");
    return json_of(value_).get<bool>();
}

std::string_view Node::text() const {
    expect(is_text(), "text in quotes");
    return json_of(value_).get_ref<const std::string&>();
}

Node Node::item(std::size_t index) const {
    const Json& list = json_of(value_);
    return {*document_, index < list.size() ? &list[index] : nullptr, concat(path_, "[", index, "]"), offset_};
}

std::vector<Node> Node::list(std::size_t fewest, std::size_t most) const {
    expect(is_list(), "a list");
    const std::size_t size = json_of(value_).size();
    if (size < fewest || size > most) {
        const std::string_view bound = size < fewest ? "at least " : "at most ";
        refuse("this list must have ", fewest == most ? "" : bound, size < fewest ? fewest : most, " items, not ",
               size);
    }
    std::vector<Node> items;
    items.reserve(size);
    for (std::size_t index = 0; index < size; ++index) items.push_back(item(index));
    return items;
}

std::vector<std::string_view> Node::keys() const {
    if (!*this) return {};
    expect(is_object(), "an object");
    const auto& fields = json_of(value_).get_ref<const Json::object_t&>();
    std::vector<std::string_view> keys;
    keys.reserve(fields.size());
    for (const auto& field : fields) keys.emplace_back(field.first);
    std::ranges::sort(keys, {}, [&fields](std::string_view key) { return fields.find(key)->second.start_pos(); });
    return keys;
}

std::size_t Node::choice(std::span<const std::string_view> names) const {
    const auto found = std::ranges::find(names, text());
    if (found == names.end()) refuse(in_quotes(text()), " is not known; ", suggest(text(), names));
    return static_cast<std::size_t>(found - names.begin());
}

std::string_view Node::form(std::span<const std::string_view> forms) const {
    const auto own = keys();
    const auto found = std::ranges::find_first_of(own, forms);
    if (found == own.end())
        refuse("this object does not say what it is; ", suggest(own.empty() ? "" : own.front(), forms));
    return *found;
}

Node Node::present() const {
    if (!*this) refuse(value_ == nullptr ? "this is missing" : "this cannot be null");
    return *this;
}

Node Node::operator[](std::string_view key) const {
    if (*this) expect(is_object(), "an object");
    const Json& object = json_of(value_);
    const auto field = object.find(key);
    return {*document_, field == object.end() ? nullptr : &*field,
            concat(path_, path_.empty() ? "" : ".", is_plain_key(key) ? std::string(key) : in_quotes(key)), offset_};
}

Node Node::find(std::string_view pointer) const {
    if (pointer.empty()) return *this;
    const std::string_view key = pointer.substr(1, pointer.find('/', 1) - 1);
    std::size_t index = 0;
    std::from_chars(key.data(), key.data() + key.size(), index);
    return (is_list() ? item(index) : (*this)[key]).find(pointer.substr(1 + key.size()));
}

void Fields::refuse_unknown() const {
    for (const std::string_view key : object_.keys()) {
        if (std::ranges::find(asked_, key) == asked_.end())
            object_[key].refuse("there is no such field here; ", suggest(key, asked_));
    }
}

void read_header(Fields& fields, std::string_view format, int latest_version) {
    static_cast<void>(fields["$schema"].text_or(""));
    const Node given = fields["format"];
    if (given.text() != format)
        given.refuse("this must be ", in_quotes(format), " here, not ", in_quotes(given.text()));
    if (const Node version = fields["version"]; version.integer(1, 1'000'000) > latest_version)
        version.refuse("this file needs a newer Brazier: this one reads up to version ", latest_version);
}

}  // namespace brazier
