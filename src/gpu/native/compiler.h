#pragma once

#include <deque>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <vector>

#include "gpu/descriptors.h"

namespace brazier::gpu {

/// Builds pipelines on several threads, since wgpu-native cannot and a driver takes seconds over ours.
class Compiler {
public:
    /// Owns a pipeline, which the first to ask for it builds.
    using Job = std::shared_future<std::shared_ptr<void>>;

    Compiler() = default;
    Compiler(const Compiler&) = delete;
    Compiler& operator=(const Compiler&) = delete;
    Compiler(Compiler&&) = delete;
    Compiler& operator=(Compiler&&) = delete;
    /// Waits only for those that have begun.
    ~Compiler();

    Job add(std::function<std::shared_ptr<void>()> build, Need need);
    /// Builds all that are needed at once.
    void build_urgent() noexcept;
    /// Leaves threads at work on the others.
    void start_the_rest() noexcept;
    void build_all() noexcept;

private:
    using Queue = std::deque<Job>;

    void work_on(Queue& queue);
    /// One thread for each job, up to `maximum`.
    std::vector<std::future<void>> start(Queue& queue, std::size_t maximum);

    std::mutex mutex_;
    Queue urgent_, later_;
    std::vector<std::future<void>> background_;
};

}  // namespace brazier::gpu
