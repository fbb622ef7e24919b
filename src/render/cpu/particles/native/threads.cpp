#include "render/cpu/particles/threads.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace brazier::cpu {

struct Threads::Pool {
    /// Takes jobs until none is left to begin. The lock is held before and after.
    void work(std::unique_lock<std::mutex>& lock) {
        while (begun < count) {
            const std::uint32_t number = begun++;
            lock.unlock();
            (*job)(number);
            lock.lock();
            if (++ended == count) all_ended.notify_one();
        }
    }

    void serve() {
        std::unique_lock lock(mutex);
        while (!is_closing) {
            work(lock);
            if (!is_closing) has_work.wait(lock);
        }
    }

    std::mutex mutex;
    std::condition_variable has_work, all_ended;
    const std::function<void(std::uint32_t)>* job = nullptr;
    std::uint32_t count = 0, begun = 0, ended = 0;
    bool is_closing = false;
    std::vector<std::thread> threads;
};

Threads::Threads() : pool_(std::make_unique<Pool>()) {}

Threads::~Threads() {
    {
        const std::scoped_lock lock(pool_->mutex);
        pool_->is_closing = true;
    }
    pool_->has_work.notify_all();
    for (std::thread& thread : pool_->threads) thread.join();
}

std::uint32_t Threads::cores() { return std::max(std::thread::hardware_concurrency(), 1U); }

void Threads::run(std::uint32_t count, const std::function<void(std::uint32_t)>& job) {
    Pool& pool = *pool_;
    try {
        while (pool.threads.size() + 1 < count) pool.threads.emplace_back(&Pool::serve, &pool);
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): the threads that there are do all the jobs.
    }
    std::unique_lock lock(pool.mutex);
    pool.job = &job;
    pool.count = count;
    pool.begun = pool.ended = 0;
    for (std::uint32_t helper = 1; helper < count; ++helper) pool.has_work.notify_one();
    pool.work(lock);
    pool.all_ended.wait(lock, [&pool] { return pool.ended == pool.count; });
}

}  // namespace brazier::cpu
