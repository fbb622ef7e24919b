#include "formats/quarks/translation.h"

namespace brazier::quarks {

void SystemImport::pay_for(const Out& copied) const {
    constexpr double kStepsPerValue = 4;
    constexpr double kBytesPerStep = 16;
    const std::size_t bytes = copied.is_string() ? copied.get_ref<const std::string&>().size() : 0;
    system.spend(LoadBudget::Of::Steps, kStepsPerValue + (static_cast<double>(bytes) / kBytesPerStep));
    if (!copied.is_structured()) return;
    for (const Out& part : copied) pay_for(part);
}

std::string SystemImport::name(std::string_view base, Out value) {
    if (value.is_number()) return value < 0 ? concat("(", value.dump(), ")") : value.dump();
    Out& variables = emitter["variables"];
    std::string unused(base);
    pay_for(value);
    for (int number = 2; variables.contains(unused); ++number) unused = concat(base, number);
    variables[unused] = std::move(value);
    return unused;
}

}  // namespace brazier::quarks
