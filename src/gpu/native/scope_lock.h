#pragma once

#include <webgpu.h>

#include <map>
#include <memory>
#include <mutex>

namespace brazier::gpu {

/// wgpu-native keeps one stack of error scopes for a device, whatever the thread. So all of the device's worlds hold
/// this while they have one open.
inline std::shared_ptr<std::mutex> scope_lock_of(WGPUDevice device) {
    static std::mutex guard;
    static std::map<WGPUDevice, std::weak_ptr<std::mutex>> locks;
    const std::scoped_lock held(guard);
    std::erase_if(locks, [](const auto& entry) { return entry.second.expired(); });
    std::shared_ptr<std::mutex> lock = locks[device].lock();
    if (!lock) locks[device] = lock = std::make_shared<std::mutex>();
    return lock;
}

}  // namespace brazier::gpu
