#include "core/load_budget.h"

#include "core/text.h"

namespace brazier {
namespace {

struct Limit {
    double most;
    std::string_view excess;
};

constexpr auto kLimits = std::to_array<Limit>({
    {.most = 0x1p29, .excess = "the files come to more than 512 MiB"},
    {.most = 0x1p24, .excess = "the load is too much work; split the file, or give it fewer or simpler parts"},
    {.most = 0x1p28, .excess = "the images have more than 268435456 pixels"},
    {.most = 0x1p22, .excess = "the meshes have more than 4194304 triangles or vertices"},
});

}  // namespace

bool LoadBudget::take(Of kind, double amount) {
    const auto place = static_cast<std::size_t>(kind);
    spent_[place] += amount;
    if (cause_.empty() && !(spent_[place] <= kLimits[place].most))
        cause_ = concat("with this, ", kLimits[place].excess);
    return cause_.empty();
}

void LoadBudget::spend(Of kind, double amount) {
    if (!take(kind, amount)) fail(ErrorCode::BadFile, cause_);
}

}  // namespace brazier
