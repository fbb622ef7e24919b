#include "formats/quarks/translation.h"

namespace brazier::quarks {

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
