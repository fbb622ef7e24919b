// Random calls, in a world with no device.
#include "support/random_calls.h"

namespace brazier::test {
namespace {

using RandomCalls = OnRuntime;

TEST_F(RandomCalls, OnPlaysAgreeWithAModel) {
    try_random_plays(world, [this](const PlaysModel& /*model*/) { EXPECT_EQ(world.statistics().dropped, 0U); });
}

TEST_F(RandomCalls, OnInstancesAgreeWithAModel) {
    try_random_instances(
        world, [this](std::uint32_t visible) { EXPECT_EQ(world.scenery().bounds().has_value(), visible > 0); });
}

}  // namespace
}  // namespace brazier::test
