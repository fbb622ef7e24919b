#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace brazier {

/// What one load may still take. A few bytes can ask for a great deal, and limits on single fields multiply, so all
/// that grows faster than its text is paid for here, before it is done. docs/limits.md gives the figures.
class LoadBudget {
public:
    enum class Of : std::uint8_t {
        Bytes,      ///< Of files.
        Steps,      ///< Of reading and compiling. Each stands for about 30 ns, and at most about 30 bytes.
        Texels,     ///< Of images, once decoded.
        Triangles,  ///< Or vertices, where there are more of those.
    };

    /// False, from then on and for every kind, once one is used up.
    [[nodiscard]] bool take(Of kind, double amount);
    /// The same, but it throws BadFile with the cause alone.
    void spend(Of kind, double amount);

    [[nodiscard]] double spent(Of kind) const { return spent_[static_cast<std::size_t>(kind)]; }
    /// Why `take` is false.
    [[nodiscard]] const std::string& cause() const { return cause_; }

private:
    std::array<double, 4> spent_{};
    std::string cause_;
};

}  // namespace brazier
