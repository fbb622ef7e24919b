#include "core/load_budget.h"

#include "core/text.h"

namespace brazier {
namespace {

struct Limit {
    double max;
    std::string_view message;
};

constexpr auto kLimits = std::to_array<Limit>({
    {.max = 0x1p29, .message = "the files come to more than 512 MiB"},
    {.max = 0x1p24, .message = "the load is too much work; split the file, or give it fewer or simpler parts"},
    {.max = 0x1p28, .message = "the images have more than 268435456 pixels"},
    {.max = 0x1p22, .message = "the meshes have more than 4194304 triangles or vertices"},
});

}  // namespace

bool LoadBudget::take(Of kind, double amount) {
    const auto index = static_cast<std::size_t>(kind);
    spent_[index] += amount;
    if (cause_.empty() && !(spent_[index] <= kLimits[index].max))
        cause_ = concat("with this, ", kLimits[index].message);
    return cause_.empty();
}

void LoadBudget::spend(Of kind, double amount) {
    if (!take(kind, amount)) fail(ErrorCode::BadFile, cause_);
}

}  // namespace brazier
