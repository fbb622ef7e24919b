// JSON laid out for people: whatever fits a line stays on one.
#include "formats/quarks/translation.h"

namespace brazier::quarks {
namespace {

constexpr std::size_t kLineWidth = 110;

/// Gives up, with part of it written, once `text` is longer than `most`.
bool write_flat(const Out& value, std::size_t most, std::string& text) {
    if (!value.is_structured()) {
        const bool whole =
            value.is_number_float() && std::abs(value.get<double>()) < 1e15 && value == value.get<std::int64_t>();
        text += whole ? std::to_string(value.get<std::int64_t>()) : value.dump();
        return text.size() <= most;
    }
    text += value.is_array() ? "[" : "{ ";
    for (auto item = value.begin(); item != value.end(); ++item) {
        if (item != value.begin()) text += ", ";
        if (value.is_object()) text += Out(item.key()).dump() + ": ";
        if (!write_flat(*item, most, text)) return false;
    }
    text += value.is_array() ? "]" : " }";
    return true;
}

void write(const Out& value, const std::string& indent, std::string& text) {
    const std::size_t start = text.size();
    if (write_flat(value, text.rfind('\n') + kLineWidth, text) || !value.is_structured()) return;
    text.resize(start);
    text += value.is_array() ? '[' : '{';
    const std::string deeper = indent + "  ";
    for (auto item = value.begin(); item != value.end(); ++item) {
        text.append(item == value.begin() ? "\n" : ",\n").append(deeper);
        if (value.is_object()) text += Out(item.key()).dump() + ": ";
        write(*item, deeper, text);
    }
    text.append("\n").append(indent).append(value.is_array() ? "]" : "}");
}

}  // namespace

std::string laid_out(const Out& file) {
    std::string text;
    write(file, "", text);
    return text + '\n';
}

}  // namespace brazier::quarks
