#include "formats/common/dependencies.h"

#include "io/files/paths.h"

namespace brazier {

void Dependencies::add(FileRole role, const JsonValue& name, Spelling spelling, std::vector<EncodedPart> parts) {
    const std::string_view text = name.text();
    if (text.empty() || !added_.insert(&name).second) return;
    const bool is_encoded = spelling == Spelling::PercentEncoded && !text.starts_with("data:");
    named.push_back(
        {.role = role, .name = is_encoded ? unescaped(text) : std::string(text), .parts = std::move(parts)});
}

}  // namespace brazier
