#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace brazier {

/// The memory and work that one load may use. A few bytes can ask for a great deal, and limits on single fields
/// multiply. So any work that grows faster than the text that asks for it is counted here before it is done.
/// docs/limits.md gives the figures.
class LoadBudget {
public:
    enum class Of : std::uint8_t {
        Bytes,      ///< Of files.
        Steps,      ///< Of reading and compiling. Each stands for about 30 ns, and at most about 30 bytes.
        Texels,     ///< Of images, once decoded.
        Triangles,  ///< Or vertices, where there are more of those.
    };

    /// Counts `amount`. Once any kind is past its limit, this and every later call return false.
    [[nodiscard]] bool take(Of kind, double amount);
    /// As `take`, but past a limit it throws BadFile, with no file name or line.
    void spend(Of kind, double amount);

    [[nodiscard]] double spent(Of kind) const { return spent_[static_cast<std::size_t>(kind)]; }
    /// The limit that was passed, as a message. Empty if there is none.
    [[nodiscard]] const std::string& cause() const { return cause_; }

private:
    std::array<double, 4> spent_{};
    std::string cause_;
};

}  // namespace brazier
