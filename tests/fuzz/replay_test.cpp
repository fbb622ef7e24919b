// Keeps the fuzz targets working between runs of `./run fuzz`, with a few of the mutations that those make.
#include <gtest/gtest.h>

#include "fuzz/json_mutator.h"
#include "fuzz/targets.h"

namespace brazier::fuzz {
namespace {

TEST(Fuzzing, EachTargetAcceptsItsSeedsAndSurvivesMutationsOfThem) {
    for (const Target& target : targets()) {
        const std::vector<std::string> seeds = target.seeds();
        for (const std::string& seed : seeds)
            EXPECT_TRUE(target.run(seed)) << target.name << ": " << seed.substr(0, 200);
        const JsonMutator mutator(seeds);
        int refused = 0;
        for (std::uint32_t round = 0; round < 40; ++round) {
            std::string input = seeds[round % seeds.size()];
            if (target.is_json) {
                input = mutator.mutate(input, round);
            } else {
                input[std::size_t{round} * 7919 % input.size()] ^= 0x55;
            }
            refused += target.run(input) ? 0 : 1;
        }
        EXPECT_GT(refused, 0) << target.name;
    }
}

}  // namespace
}  // namespace brazier::fuzz
