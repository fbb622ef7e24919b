// Worlds on threads of their own, that share a device with each other and with their host.
#include <webgpu.h>

#include <atomic>
#include <future>

#include "gpu/connection.h"
#include "support/support.h"

namespace brazier::test {
namespace {

TEST(SharedDevice, IsNotTakenForLostInAHundredThousandUpdates) {
    gpu::Connection connection({}, true, false);
    const auto updates_until_lost = [&connection] {
        World world(connection.device());
        const Effect fire = world.load("fire");
        int updates = 0;
        for (; updates < 100'000 && !world.device_lost(); ++updates) {
            if (updates % 1000 == 0) world.play(fire);
            world.update(1e-3);
        }
        return updates;
    };
    auto first = std::async(std::launch::async, updates_until_lost);
    auto second = std::async(std::launch::async, updates_until_lost);
    EXPECT_EQ(first.get(), 100'000);
    EXPECT_EQ(second.get(), 100'000);
    connection.check();
}

TEST(SharedDevice, IsNotTakenForLostWhileTheHostOpensScopesOfItsOwn) {
    const gpu::Connection connection({}, true, false);
    const World world(connection.device());
    std::atomic<bool> done = false;
    auto host = std::async(std::launch::async, [&] {
        WGPUPopErrorScopeCallbackInfo ignore{};
        ignore.callback = [](WGPUPopErrorScopeStatus, WGPUErrorType, WGPUStringView, void*, void*) {};
        while (!done) {
            wgpuDevicePushErrorScope(connection.device(), WGPUErrorFilter_Validation);
            wgpuDevicePopErrorScope(connection.device(), ignore);
        }
    });
    int probes = 0;
    while (probes < 100'000 && !world.device_lost()) ++probes;
    done = true;
    host.get();
    EXPECT_EQ(probes, 100'000);
}

}  // namespace
}  // namespace brazier::test
