#include "io/json/json.h"

#define JSON_DIAGNOSTIC_POSITIONS 1
#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "io/json/json_text.h"
#include "io/json/typo_detector.h"

namespace brazier {
namespace {

using Json = nlohmann::json;

constexpr std::size_t kMaxNameBytes = 256, kMaxTypos = 8;
constexpr double kStepsPerValue = 4, kStepsPerKeyLevel = 3, kStepsPerNode = 2;
constexpr double kParsedBytesPerStep = 4, kPathBytesPerStep = 32, kComparedBytesPerStep = 512;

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

Document::Document(std::string_view bytes, std::string name, LoadBudget& budget, bool has_lines)
    : name_(std::move(name)), budget_(budget), has_lines_(has_lines), tree_(std::make_unique<Tree>()) {
    text_ = to_utf8(bytes, name_);
    const Survey survey = make_strict(text_, name_);
    repeated_key_ = survey.repeated_key;
    const double steps = (kStepsPerValue * static_cast<double>(survey.values)) +
                         (kStepsPerKeyLevel * static_cast<double>(survey.key_levels)) +
                         (static_cast<double>(text_.size()) / kParsedBytesPerStep);
    if (!budget.take(LoadBudget::Of::Steps, steps)) fail(ErrorCode::BadFile, name_, ": ", budget.cause());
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

Node Document::root() const { return {*this, &tree_->root, "", nullptr}; }

void Document::detect_typos() { typos_ = std::make_unique<TypoDetector>(text_.size()); }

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

std::string Document::place(std::size_t offset) const {
    return has_lines_ ? concat(name_, ":", place_in(text_, offset)) : name_;
}

std::string Document::describe_typo(std::size_t offset, std::string_view key, std::string_view meant) const {
    return concat(place(offset), " has ", in_quotes(key), "; ", suggest(key, std::span(&meant, 1)));
}

std::string Document::likely_typo(const Node& blamed) const {
    if (typos_) {
        const Json& value = json_of(blamed.nearest_value());
        const auto typo = typos_->found().upper_bound(value.start_pos());
        if (typo != typos_->found().end() && typo->first < value.end_pos())
            return concat(" (", describe_typo(typo->first, typo->second.key, typo->second.meant), ")");
    }
    for (const Fields* fields : open_) {
        const Json& object = json_of(fields->object_.value_);
        if (!object.is_object()) continue;
        std::vector<std::string_view> absent = fields->asked_;
        std::erase_if(absent, [&object](std::string_view key) { return object.contains(key); });
        for (const auto& [key, value] : object.get_ref<const Json::object_t&>()) {
            if (&value == blamed.value_ || fields->has_asked(key)) continue;
            // It may be a field that is still to be read, so it must be very near.
            if (const auto meant = nearest(key, absent, 1))
                return concat(" (", describe_typo(value.start_pos(), key, *meant), ")");
        }
    }
    return {};
}

Node::Node(const Document& document, const void* value, std::string path, const Node* outer)
    : document_(&document), value_(value), outer_(value), path_(std::move(path)) {
    if (outer != nullptr) outer_ = outer->nearest_value();
    spend(LoadBudget::Of::Steps, kStepsPerNode + (static_cast<double>(path_.size()) / kPathBytesPerStep));
}

void Node::spend(LoadBudget::Of kind, double amount) const {
    if (!document_->budget_.take(kind, amount)) refuse_for(document_->budget_.cause());
}

Node::operator bool() const { return !json_of(value_).is_null(); }
bool Node::is_number() const { return json_of(value_).is_number(); }
bool Node::is_boolean() const { return json_of(value_).is_boolean(); }
bool Node::is_text() const { return json_of(value_).is_string(); }
bool Node::is_list() const { return json_of(value_).is_array(); }
bool Node::is_object() const { return json_of(value_).is_object(); }

void Node::refuse_for(const std::string& cause) const {
    const std::size_t offset = json_of(nearest_value()).start_pos();
    fail(ErrorCode::BadFile, document_->place(offset), ": ", path_, path_.empty() ? "" : ": ", cause,
         document_->likely_typo(*this));
}

void Node::refuse_repeated_keys() const {
    const std::string_view key = document_->repeated_key_;
    if (key.data() == nullptr) return;
    const auto offset = static_cast<std::size_t>(key.data() - document_->text_.data()) - 1;
    fail(ErrorCode::BadFile, document_->place(offset), ": ", in_quotes(key), " is given twice; keep one");
}

void Node::refuse_missing(std::string_view remedy) const {
    if (const Json& outer = json_of(outer_); outer.is_object()) {
        const std::string_view wanted = std::string_view(path_).substr(path_.rfind('.') + 1);
        for (const auto& [key, value] : outer.get_ref<const Json::object_t&>()) {
            if (key != wanted && nearest(key, std::span(&wanted, 1))) {
                Node(*document_, &value, path_, nullptr)
                    .refuse("this is missing, and there is ", in_quotes(key), "; ",
                            suggest(key, std::span(&wanted, 1)));
            }
        }
    }
    refuse("this is missing", remedy);
}

void Node::expect(bool holds, std::string_view type) const {
    if (value_ == nullptr) refuse_missing(concat("; it must be ", type));
    if (!holds) refuse("this must be ", type, ", not ", describe(json_of(value_)));
}

double Node::number(double min, double max) const {
    expect(is_number(), "a number");
    const double value = json_of(value_).get<double>() + 0.0;  // Never minus zero.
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
    const std::string_view text = json_of(value_).get_ref<const std::string&>();
    spend(LoadBudget::Of::Steps, static_cast<double>(text.size()) / kComparedBytesPerStep);
    return text;
}

std::string_view Node::name() const {
    const std::string_view name = text_or("");
    if (name.size() > kMaxNameBytes) refuse("a name can have at most ", kMaxNameBytes, " bytes");
    return name;
}

Node Node::item(std::size_t index) const {
    const Json& list = json_of(value_);
    return {*document_, index < list.size() ? &list[index] : nullptr, concat(path_, "[", index, "]"), this};
}

std::vector<Node> Node::list(std::size_t min, std::size_t most) const {
    expect(is_list(), "a list");
    const std::size_t size = json_of(value_).size();
    if (size < min || size > most) {
        const std::string_view bound = size < min ? "at least " : "at most ";
        refuse("this list must have ", min == most ? "" : bound, size < min ? min : most, " items, not ",
               size);
    }
    std::vector<Node> items;
    items.reserve(size);
    for (std::size_t index = 0; index < size; ++index) items.push_back(item(index));
    return items;
}

std::vector<std::string_view> Node::keys(std::size_t most) const {
    if (!*this) return {};
    expect(is_object(), "an object");
    const auto& fields = json_of(value_).get_ref<const Json::object_t&>();
    if (fields.size() > most) refuse("this can have at most ", most, " entries, not ", fields.size());
    spend(LoadBudget::Of::Steps, kStepsPerNode * static_cast<double>(fields.size()));
    std::vector<std::pair<std::size_t, std::string_view>> placed;
    placed.reserve(fields.size());
    for (const auto& [key, value] : fields) {
        if (key.size() > kMaxNameBytes) refuse("the name ", in_quotes(key), " has more than ", kMaxNameBytes, " bytes");
        placed.emplace_back(value.start_pos(), key);
    }
    std::ranges::sort(placed);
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
    for (const auto& [other, value] : json_of(value_).get_ref<const Json::object_t&>())
        steps += document_->typos_->note_missing(key, value.start_pos(), other);
    spend(LoadBudget::Of::Steps, steps);
}

Node Node::present() const {
    if (value_ == nullptr) refuse_missing("");
    if (!*this) refuse("this cannot be null");
    return *this;
}

Node Node::operator[](std::string_view key) const {
    if (*this) expect(is_object(), "an object");
    const Json& object = json_of(value_);
    const auto field = object.find(key);
    if (document_->typos_ && field != object.end()) {
        document_->typos_->note_read(field->start_pos());
    } else if (document_->typos_ && *this) {
        note_missing(key);
    }
    return {*document_, field == object.end() ? nullptr : &*field,
            concat(path_, path_.empty() ? "" : ".", is_plain_key(key) ? std::string(key) : in_quotes(key)), this};
}

Node Node::find(std::string_view pointer) const {
    if (pointer.empty()) return *this;
    const std::string_view key = pointer.substr(1, pointer.find('/', 1) - 1);
    std::size_t index = 0;
    std::from_chars(key.data(), key.data() + key.size(), index);
    return (is_list() ? item(index) : (*this)[key]).find(pointer.substr(1 + key.size()));
}

Fields::Fields(Node object) : object_(std::move(object)) { object_.document_->open_.push_back(this); }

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
