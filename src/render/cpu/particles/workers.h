#pragma once

#include "render/cpu/particles/lifecycle.h"
#include "render/cpu/particles/record_writer.h"
#include "render/cpu/particles/stepper.h"
#include "render/cpu/particles/threads.h"
#include "render/cpu/particles/work_list.h"

namespace brazier::cpu {

/// All that one part of a pass works with.
struct Worker {
    explicit Worker(Emitters& emitters) : lifecycle(emitters), stepper(emitters) {}

    Lifecycle lifecycle;
    Stepper stepper;
    RecordWriter writer;
    bool is_out_of_memory = false;
};

/// Runs the parts of a pass side by side, through the host's jobs or on threads of its own.
class Workers {
public:
    /// Both must outlive it.
    Workers(const CpuOptions& options, Emitters& emitters);

    /// The most parts that a pass should have.
    [[nodiscard]] std::uint32_t threads() const { return thread_count_; }
    /// Calls `task(worker, number)` for each part. Throws std::bad_alloc if any did.
    template <class Task>
    void run(std::uint32_t parts, const Task& task) {
        run_erased(parts, std::cref(task));  // A std::function never allocates for a reference.
    }
    /// Calls `task(worker, stream, runs)` for all of a list.
    template <class Task>
    void run(WorkList& list, const Task& task) {
        run(list.divide(thread_count_), [&](Worker& worker, std::uint32_t part) {
            for_each_stream(list.part(part),
                            [&](StreamState& stream, std::span<const Run> runs) { task(worker, stream, runs); });
        });
    }

    [[nodiscard]] std::span<const std::unique_ptr<Worker>> all() const { return workers_; }

private:
    void run_erased(std::uint32_t parts, const std::function<void(Worker&, std::uint32_t)>& task);

    const CpuOptions& options_;
    Emitters& emitters_;
    std::uint32_t thread_count_;
    std::vector<std::unique_ptr<Worker>> workers_;
    Threads threads_;
};

}  // namespace brazier::cpu
