#include "io/json/json.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/heap_sort.h"
#include "io/json/typo_detector.h"

namespace brazier {
namespace {

constexpr std::size_t kMaxNameBytes = 256, kMaxTypos = 8;
constexpr double kStepsPerNode = 2, kPathBytesPerStep = 32, kComparedBytesPerStep = 512;

bool is_plain_key(std::string_view key) {
    const auto plain = [](char c) { return c > ' ' && c < 0x7f && c != '.'; };
    return !key.empty() && key.size() <= 40 && std::ranges::all_of(key, plain);
}

/// Of a value that a Node has reached.
void append_path(std::string& path, const JsonValue& value) {
    if (value.parent == nullptr) return;
    append_path(path, *value.parent);
    if (const std::span<const JsonValue> items = value.parent->items(); !items.empty()) {
        path += concat("[", &value - items.data(), "]");
        return;
    }
    const auto holder = std::ranges::lower_bound(value.parent->members(), &value, {},
                                                 [](const JsonMember& member) { return &member.value; });
    if (!path.empty()) path += '.';
    path += is_plain_key(holder->key) ? holder->key : in_quotes(holder->key);
}

bool holds_null(const JsonValue& value) {
    return !value || std::ranges::any_of(value.items(), holds_null) ||
           std::ranges::any_of(value.members(), holds_null, &JsonMember::value);
}

/// As JavaScript's arithmetic takes it. Absent where that gives NaN.
std::optional<double> coerced(const JsonValue& value) {
    if (value.is<double>()) return std::get<double>(value.data);
    if (value.is<bool>()) return std::get<bool>(value.data) ? 1 : 0;
    if (!value.is<std::string>()) return value ? std::nullopt : std::optional(0.0);
    constexpr std::string_view kSpaces = " \t\r\n";
    std::string_view digits = value.text();
    digits = digits.substr(0, digits.find_last_not_of(kSpaces) + 1);
    if (digits.empty()) return 0;
    digits.remove_prefix(digits.find_first_not_of(kSpaces));
    if (digits.starts_with('+')) digits.remove_prefix(1);
    double number = NAN;
    const char* end = digits.data() + digits.size();
    const bool whole = fast_float::from_chars(std::to_address(digits.begin()), end, number).ptr == end;
    return whole && !std::isnan(number) ? std::optional(number) : std::nullopt;
}

}  // namespace

Document::Document(std::string_view bytes, std::string name, LoadBudget& budget, bool has_lines)
    : name_(std::move(name)), json_(parse_json(bytes, name_)), budget_(budget), has_lines_(has_lines) {
    if (!budget.take(LoadBudget::Of::Steps, json_.steps)) fail(ErrorCode::BadFile, name_, ": ", budget.cause());
    if (json_.is_empty) fail(ErrorCode::BadFile, name_, ": the file is empty");
    if (const auto& error = json_.syntax_error)
        fail(ErrorCode::BadFile, location(error->offset), ": this is not valid JSON: ", error->message);
}

Document::~Document() = default;

Node Document::root() const { return Node(*this); }

void Document::detect_typos() { typos_ = std::make_unique<TypoDetector>(json_.text.size()); }

std::vector<std::string> Document::typo_warnings() const {
    std::vector<std::string> warnings;
    for (const auto& [field, typo] : typos_->found()) {
        if (warnings.size() == kMaxTypos) {
            warnings.push_back(concat(typos_->found().size() - kMaxTypos, " more keys seem misspelt"));
            break;
        }
        warnings.push_back(concat("a key is passed over: ", describe_typo(field, typo.key, typo.meant)));
    }
    return warnings;
}

std::string Document::location(std::size_t offset) const {
    return has_lines_ ? concat(name_, ":", line_and_column(json_.text, offset)) : name_;
}

std::string Document::describe_typo(std::size_t offset, std::string_view key, std::string_view meant) const {
    return concat(location(offset), " has ", in_quotes(key), "; ", suggest(key, std::span(&meant, 1)));
}

std::string Document::likely_typo(const Node& blamed) const {
    if (typos_) {
        const JsonValue& value = *blamed.nearest_value();
        const auto typo = typos_->found().upper_bound(value.start);
        if (typo != typos_->found().end() && typo->first < value.end)
            return concat(" (", describe_typo(typo->first, typo->second.key, typo->second.meant), ")");
    }
    for (const Fields* fields : open_) {
        const JsonValue& object = fields->object_.value();
        std::vector<std::string_view> absent = fields->asked_;
        std::erase_if(absent, [&object](std::string_view key) { return object.find(key) != nullptr; });
        for (const auto& [key, key_start, value] : object.members()) {
            if (&value == blamed.value_ || fields->has_asked(key)) continue;
            // It may be a field that is still to be read, so it must be very near.
            if (const auto meant = nearest(key, absent, 1))
                return concat(" (", describe_typo(value.start, key, *meant), ")");
        }
    }
    return {};
}

Node::Node(const Document& document) : document_(&document), value_(&document.json_.root), outer_(value_) {
    value_->parent = nullptr;
    spend(LoadBudget::Of::Steps, kStepsPerNode);
}

Node Node::child(const JsonValue* value, std::string_view before, std::string_view name, std::string_view after) const {
    Node child = *this;
    child.value_ = value;
    child.outer_ = nearest_value();
    child.path_bytes_ += before.size() + name.size() + after.size();
    if (value != nullptr) {
        value->parent = value_;
    } else {
        child.absent_ =
            &*document_->absent_paths_.insert(concat(absent_ != nullptr ? *absent_ : "", before, name, after)).first;
    }
    child.spend(LoadBudget::Of::Steps, kStepsPerNode + (static_cast<double>(child.path_bytes_) / kPathBytesPerStep));
    return child;
}

std::string Node::path() const {
    std::string path;
    path.reserve(path_bytes_);
    append_path(path, absent_ != nullptr ? *outer_ : *value_);
    return absent_ != nullptr ? path + *absent_ : path;
}

void Node::refuse_for_parts(std::initializer_list<TextPart> cause) const { refuse_for(join_parts(cause)); }

void Node::spend(LoadBudget::Of kind, double amount) const {
    if (!document_->budget_.take(kind, amount)) refuse_for(document_->budget_.cause());
}

Node::operator bool() const { return static_cast<bool>(value()); }
bool Node::is_null() const { return value_ != nullptr && !*value_; }
bool Node::is_number() const { return value().is<double>(); }
bool Node::is_boolean() const { return value().is<bool>(); }
bool Node::is_text() const { return value().is<std::string>(); }
bool Node::is_list() const { return value().is<JsonValue::List>(); }
bool Node::is_object() const { return value().is<JsonValue::Object>(); }

void Node::refuse_for(const std::string& cause) const {
    const std::size_t offset = nearest_value()->start;
    document_->blame_ = {.value = document_->budget_.cause().empty() ? nearest_value() : nullptr,
                         .is_absent = value_ == nullptr};
    fail(ErrorCode::BadFile, document_->location(offset), ": ", path(), path_bytes_ == 0 ? "" : ": ", cause,
         document_->likely_typo(*this));
}

void Node::refuse_repeated_keys() const {
    if (const auto& repeated = document_->json_.repeated_key)
        fail(ErrorCode::BadFile, document_->location(repeated->offset), ": ", repeated->message);
}

void Node::refuse_nulls() const {
    if (!document_->json_.has_null) return;
    if (!*this) refuse("this cannot be null; give it a value, or leave it out. JSON.stringify writes null for NaN");
    const auto member = std::ranges::find_if(value_->members(), holds_null, &JsonMember::value);
    if (member != value_->members().end()) (*this)[member->key].refuse_nulls();
    const auto part = std::ranges::find_if(value_->items(), holds_null);
    if (part != value_->items().end()) item(static_cast<std::size_t>(part - value_->items().begin())).refuse_nulls();
}

void Node::refuse_missing(std::string_view remedy) const {
    const std::string whole = path();
    const std::string_view wanted = std::string_view(whole).substr(whole.rfind('.') + 1);
    for (const JsonMember& member : outer_->members()) {
        if (member.key != wanted && nearest(member.key, std::span(&wanted, 1))) {
            Node misspelt = *this;  // It has this one's path, and the other's line.
            misspelt.value_ = &member.value;
            misspelt.refuse("this is missing, and there is ", in_quotes(member.key), "; ",
                            suggest(member.key, std::span(&wanted, 1)));
        }
    }
    refuse("this is missing", remedy);
}

std::string Node::describe() const {
    constexpr std::size_t kMaxDigits = 40;
    if (is_text()) return in_quotes(value_->text());
    if (is_list() || is_object()) return is_list() ? "a list" : "an object";
    const std::size_t length = value_->end - value_->start;
    return document_->json_.text.substr(value_->start, std::min(length, kMaxDigits)) +
           (length > kMaxDigits ? "..." : "");
}

void Node::expect(bool holds, std::string_view type) const {
    if (value_ == nullptr) refuse_missing(concat("; it must be ", type));
    if (!holds) refuse("this must be ", type, ", not ", describe());
}

double Node::any_number() const {
    if (document_->coerces_numbers_ && value_ != nullptr) {
        if (is_text()) static_cast<void>(text());  // This pays for its length.
        if (const auto number = coerced(*value_)) return std::clamp(*number, -kLargest, kLargest) + 0.0;
    }
    expect(is_number(), "a number");
    return std::get<double>(value_->data) + 0.0;  // Never minus zero.
}

void Node::refuse_beyond(double value, double limit) const {
    refuse("this must be ", value < limit ? "at least " : "at most ", to_text_beside(limit, value), ", not ",
           to_text_beside(value, limit));
}

double Node::number(double min, double max) const {
    const double value = any_number();
    const double held = std::clamp(value, min, max);
    if (!is_rounding_of(value, held)) refuse_beyond(value, held);
    return held;
}

int Node::integer(int min, int max) const {
    const double value = any_number();
    const double whole = std::round(value);
    if (whole < min || whole > max) refuse_beyond(value, whole < min ? min : max);
    expect(is_rounding_of(value - whole, 0), "a whole number");
    return static_cast<int>(whole);
}

bool Node::is_rounding_of(double value, double meant) {
    constexpr double kFloatNoise = 1e-6;
    return std::abs(value - meant) <= kFloatNoise * (meant == 0 ? 1 : std::abs(meant));
}

bool Node::boolean() const {
    expect(is_boolean(), "true or false");
    return std::get<bool>(value_->data);
}

std::string_view Node::text() const {
    expect(is_text(), "text in quotes");
    const std::string_view text = value_->text();
    spend(LoadBudget::Of::Steps, static_cast<double>(text.size()) / kComparedBytesPerStep);
    return text;
}

std::string_view Node::name() const {
    const std::string_view name = text_or("");
    if (name.size() > kMaxNameBytes) refuse("a name can have at most ", kMaxNameBytes, " bytes");
    return name;
}

Node Node::item(std::size_t index) const {
    const std::span<const JsonValue> list = value().items();
    return child(index < list.size() ? &list[index] : nullptr, "[", std::to_string(index), "]");
}

std::vector<Node> Node::list(std::size_t min, std::size_t max) const {
    expect(is_list(), "a list");
    const std::size_t size = value_->items().size();
    if (size < min || size > max) {
        const std::string_view bound = size < min ? "at least " : "at most ";
        refuse("this list must have ", min == max ? "" : bound, size < min ? min : max, " items, not ", size);
    }
    std::vector<Node> items;
    items.reserve(size);
    for (std::size_t index = 0; index < size; ++index) items.push_back(item(index));
    return items;
}

std::vector<std::string_view> Node::keys(std::size_t max) const {
    if (!*this) return {};
    expect(is_object(), "an object");
    const std::span<const JsonMember> fields = value_->members();
    if (fields.size() > max) refuse("this can have at most ", max, " entries, not ", fields.size());
    spend(LoadBudget::Of::Steps, kStepsPerNode * static_cast<double>(fields.size()));
    std::vector<std::pair<std::size_t, std::string_view>> placed;
    placed.reserve(fields.size());
    for (const auto& [key, key_start, value] : fields) {
        if (key.size() > kMaxNameBytes) refuse("the name ", in_quotes(key), " has more than ", kMaxNameBytes, " bytes");
        placed.emplace_back(value.start, key);
    }
    heap_sort(placed);
    std::vector<std::string_view> keys;
    keys.reserve(placed.size());
    for (const auto& [place, key] : placed) keys.push_back(key);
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
    if (found != own.end()) return *found;
    for (const std::string_view key : own) {
        if (nearest(key, forms)) (*this)[key].refuse("there is no such field here; ", suggest(key, forms));
    }
    refuse("this object does not say what it is; ", suggest("", forms));
}

void Node::note_missing(std::string_view key) const {
    double steps = 0;
    for (const JsonMember& member : value_->members())
        steps += document_->typos_->note_missing(key, member.value.start, member.key);
    spend(LoadBudget::Of::Steps, steps);
}

Node Node::present() const {
    if (value_ == nullptr) refuse_missing("");
    if (!*this) refuse("this cannot be null");
    return *this;
}

Node Node::operator[](std::string_view key) const {
    if (*this) expect(is_object(), "an object");
    const JsonValue* field = value().find(key);
    if (document_->typos_ && field != nullptr) {
        document_->typos_->note_read(field->start);
    } else if (document_->typos_ && *this) {
        note_missing(key);
    }
    const std::string_view dot = path_bytes_ == 0 ? "" : ".";
    return is_plain_key(key) ? child(field, dot, key, "") : child(field, dot, in_quotes(key), "");
}

Node Node::find(std::string_view pointer) const {
    if (pointer.empty()) return *this;
    const std::string_view key = pointer.substr(1, pointer.find('/', 1) - 1);
    std::size_t index = 0;
    std::from_chars(key.data(), key.data() + key.size(), index);
    return (is_list() ? item(index) : (*this)[key]).find(pointer.substr(1 + key.size()));
}

Fields::Fields(const Node& object) : object_(object) { object_.document_->open_.push_back(this); }

Fields::~Fields() { std::erase(object_.document_->open_, this); }

bool Fields::has_asked(std::string_view key) const { return std::ranges::find(asked_, key) != asked_.end(); }

void Fields::refuse_unknown() const {
    std::vector<std::string_view> unknown = object_.keys();
    std::erase_if(unknown, [this](std::string_view key) { return has_asked(key); });
    if (unknown.empty()) return;
    // A misspelt key comes first, since the others may be unknown only for want of it.
    const auto misspelt =
        std::ranges::find_if(unknown, [this](std::string_view key) { return nearest(key, asked_).has_value(); });
    const std::string_view key = misspelt != unknown.end() ? *misspelt : unknown.front();
    object_[key].refuse("there is no such field here; ", suggest(key, asked_));
}

}  // namespace brazier
