#include "io/json/typo_detector.h"

#include "core/text.h"

namespace brazier {
namespace {

constexpr double kStepsToPass = 1, kStepsToCompare = 8;

}  // namespace

double TypoDetector::note_missing(std::string_view wanted, std::size_t field, std::string_view key) {
    // Shorter keys that differ by two letters are often both real, as "minFilter" and "magFilter" are.
    const std::size_t max_edits = wanted.size() >= 10 ? 2 : 1;
    if (is_read_[field] || std::max(key.size(), wanted.size()) - std::min(key.size(), wanted.size()) > max_edits)
        return kStepsToPass;
    if (nearest(key, std::span(&wanted, 1), max_edits))
        found_.emplace(field, Typo{.key = key, .meant = std::string(wanted)});
    return kStepsToCompare;
}

}  // namespace brazier
