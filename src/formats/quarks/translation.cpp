#include "formats/quarks/translation.h"

#include "formats/effect/effect_reader.h"
#include "formats/quarks/javascript/coercion.h"

namespace brazier::quarks {

bool SystemImport::flag(const Node& node, bool if_absent) {
    if (node.is_text() && (node.text() == "0" || nearest(node.text(), std::array{std::string_view("false")}, 1))) {
        warn(node.path(), " is the text ", in_quotes(node.text()),
             ", which counts as true, as in three.quarks; write false with no quotes");
    }
    return is_truthy(node, if_absent);
}

std::optional<Node> SystemImport::asset(Table table, const Node& uuid, std::string_view consequence) {
    std::optional<Node> found = assets.find(table, uuid);
    if (const std::string name = uuid_of(uuid); !found && !name.empty())
        warn("its ", noun_for(table), " ", in_quotes(name), " is not in the file, so ", consequence);
    return found;
}

SystemImport SystemImport::another(std::size_t count) const {
    if (count >= kMaxEmitters)
        system.refuse("with the copies of this, the file has more than ", kMaxEmitters, " emitters");
    pay_for(emitter);
    SystemImport copy = *this;
    copy.warnings.clear();
    copy.emitter["emit"].erase("standalone");
    return copy;
}

void SystemImport::pay_for(const Json& copied) const {
    constexpr double kStepsPerValue = 4;
    constexpr double kBytesPerStep = 16;
    const std::size_t bytes = copied.is_text() ? copied.text().size() : 0;
    system.spend(LoadBudget::Of::Steps, kStepsPerValue + (static_cast<double>(bytes) / kBytesPerStep));
    if (copied.is_list()) {
        for (const Json& item : copied.items()) pay_for(item);
    } else if (copied.is_object()) {
        for (const Json::Member& member : copied.members()) pay_for(member.value);
    }
}

std::string SystemImport::name(std::string_view base, Json value) {
    if (value.is_number()) return value.number() < 0 ? concat("(", value.compact(), ")") : value.compact();
    Json& variables = emitter["variables"];
    std::string unused(base);
    pay_for(value);
    for (int number = 2; variables.contains(unused); ++number) unused = concat(base, number);
    variables[unused] = std::move(value);
    return unused;
}

}  // namespace brazier::quarks
