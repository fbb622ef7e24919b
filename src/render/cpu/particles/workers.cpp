#include "render/cpu/particles/workers.h"

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
#define BRAZIER_HAS_MXCSR
#endif

namespace brazier::cpu {
namespace {

/// While it lives, denormal floats count as zero, as they do on a GPU. Some x86 processors take a hundred times as long
/// over them, and the lanes past a batch's end hold anything. It also masks any traps that the host has enabled.
class FlushDenormals {
public:
#ifdef BRAZIER_HAS_MXCSR
    FlushDenormals() { _mm_setcsr(kFlushAndMaskAll); }
    FlushDenormals(const FlushDenormals&) = delete;
    FlushDenormals& operator=(const FlushDenormals&) = delete;
    FlushDenormals(FlushDenormals&&) = delete;
    FlushDenormals& operator=(FlushDenormals&&) = delete;
    ~FlushDenormals() { _mm_setcsr(before_); }

private:
    static constexpr unsigned kFlushAndMaskAll = 0x9fc0;
    unsigned before_ = _mm_getcsr();
#endif
};

}  // namespace

Workers::Workers(const CpuOptions& options, Emitters& emitters)
    : options_(options),
      emitters_(emitters),
      thread_count_(options.threads != 0 ? options.threads : std::min(Threads::cores(), 64U)) {}

void Workers::run_erased(std::uint32_t parts, const std::function<void(Worker&, std::uint32_t)>& task) {
    while (workers_.size() < parts) workers_.push_back(std::make_unique<Worker>(emitters_));
    const auto job = [&](std::uint32_t part) {
        [[maybe_unused]] const FlushDenormals flush;
        try {
            task(*workers_[part], part);
        } catch (const std::bad_alloc&) {
            workers_[part]->is_out_of_memory = true;
        }
    };
    if (parts == 1) {
        job(0);
    } else if (parts > 1) {
        options_.run_jobs ? options_.run_jobs(parts, std::cref(job)) : threads_.run(parts, std::cref(job));
    }
    bool failed = false;
    for (const auto& worker : workers_) failed = std::exchange(worker->is_out_of_memory, false) || failed;
    if (failed) throw std::bad_alloc();
}

}  // namespace brazier::cpu
