#include "gpu/native/compiler.h"

#include <algorithm>
#include <system_error>
#include <thread>

namespace brazier::gpu {
namespace {

std::size_t cores() { return std::max(std::thread::hardware_concurrency(), 1U); }

}  // namespace

Compiler::~Compiler() {
    const std::scoped_lock lock(mutex_);
    later_.clear();
}

Compiler::Job Compiler::add(std::function<std::shared_ptr<void>()> build, Need need) {
    const std::scoped_lock lock(mutex_);
    return (need == Need::AtOnce ? urgent_ : later_).emplace_back(std::async(std::launch::deferred, std::move(build)));
}

void Compiler::work_on(Queue& queue) {
    for (std::unique_lock lock(mutex_); !queue.empty(); lock.lock()) {
        const Job job = std::move(queue.front());
        queue.pop_front();
        lock.unlock();
        job.wait();
    }
}

std::vector<std::future<void>> Compiler::start(Queue& queue, std::size_t maximum) {
    const std::scoped_lock lock(mutex_);
    std::vector<std::future<void>> threads;
    try {
        while (threads.size() < std::min(queue.size(), maximum))
            threads.push_back(std::async(std::launch::async, [this, &queue] { work_on(queue); }));
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): whoever needs a pipeline then builds it.
    }
    return threads;
}

void Compiler::build_urgent() noexcept {
    for (const auto& thread : start(urgent_, cores())) thread.wait();
    work_on(urgent_);
}

void Compiler::start_the_rest() noexcept {
    // The game is running by now, and has the other half.
    if (background_.empty()) background_ = start(later_, (cores() + 1) / 2);
}

void Compiler::build_all() noexcept {
    start_the_rest();
    work_on(later_);
    background_.clear();
}

}  // namespace brazier::gpu
