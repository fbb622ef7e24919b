#pragma once

#include <cstdint>
#include <functional>
#include <memory>

namespace brazier::cpu {

/// Brazier's own threads, which sleep until they are needed. A browser has none.
class Threads {
public:
    Threads();
    Threads(const Threads&) = delete;
    Threads& operator=(const Threads&) = delete;
    Threads(Threads&&) = delete;
    Threads& operator=(Threads&&) = delete;
    ~Threads();

    /// How many could run at once, the caller's included.
    [[nodiscard]] static std::uint32_t cores();
    /// As `CpuOptions::run_jobs`. The caller takes part.
    void run(std::uint32_t count, const std::function<void(std::uint32_t)>& job);

private:
    struct Pool;
    std::unique_ptr<Pool> pool_;
};

}  // namespace brazier::cpu
