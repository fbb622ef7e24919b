#include "support/support.h"

namespace brazier::test {
namespace {

class Cues : public OnRuntime {
protected:
    /// The names of those that an update brings.
    std::string after(double seconds) {
        world.update(seconds);
        std::string names;
        for (const Cue& cue : world.cues()) names += cue.name;
        return names;
    }

    Effect burst = load(R"({"emit": {"bursts": [{"count": 1}]}, "life": 0.1})",
                        R"("parameters": {"power": 1, "tint": "#ff0000"}, "cues": [{"type": "sound", "name": "a"},
        {"type": "flash", "name": "b", "time": 1, "strength": "2 * power", "duration": 0.25, "color": "tint"},
        {"type": "shake", "name": "c", "time": 2}],)");
    Effect beat =
        load(R"({"emit": {"rate": 1}})", R"("cues": [{"type": "sound", "name": "x", "time": 0.5, "interval": 1}],)");
};

TEST_F(Cues, EachComesOnceWithItsValuesEvenAfterTheLastParticle) {
    const Play play = world.play(burst, {.position = {1, 2, 3}});
    EXPECT_EQ(after(0), "a");
    EXPECT_EQ(after(0.999), "");
    world.set(play, "power", 3.0F);
    world.update(0.101);
    world.update(0);
    const std::span<const Cue> cues = world.cues();
    ASSERT_EQ(cues.size(), 1U);
    EXPECT_EQ(cues[0].kind, Cue::Kind::Flash);
    EXPECT_EQ(cues[0].play, play);
    EXPECT_EQ(to_glm(cues[0].position), vec3(1, 2, 3));
    EXPECT_EQ(to_glm(cues[0].color), vec4(1, 0, 0, 1));
    EXPECT_EQ(cues[0].strength, 6);
    EXPECT_EQ(cues[0].duration, 0.25F);
    EXPECT_NEAR(cues[0].late, 0.1, 1e-5);
    EXPECT_TRUE(world.cues().empty());
    EXPECT_EQ(after(9), "c");
    EXPECT_FALSE(world.contains(play));
}

TEST_F(Cues, FollowThePlaysClock) {
    const Play play = world.play(burst, {.time = 0.2, .speed = 2, .keep = true});
    EXPECT_EQ(after(0.3), "a");
    world.pause(play, true);
    EXPECT_EQ(after(5), "");
    world.pause(play, false);
    EXPECT_EQ(after(0.1), "b");
    world.seek(play, 1.5);
    EXPECT_EQ(after(1), "c");
    world.seek(play, 0);
    EXPECT_EQ(after(1), "abc");

    world.play(burst, {.time = 0.3});
    world.play(burst, {.time = -1});
    EXPECT_EQ(after(0.5), "");
    world.stop_all();
    EXPECT_EQ(after(9), "");
}

TEST_F(Cues, RepeatUntilThePlayIsStopped) {
    const Play play = world.play(beat);
    std::string heard;
    for (int frame = 0; frame < 600; ++frame) heard += after(1.0 / 60);
    EXPECT_EQ(heard, "xxxxxxxxxx");
    EXPECT_EQ(after(100), "x");
    world.stop(play, Stop::Gently);
    EXPECT_EQ(after(0.9), "");
}

TEST_F(Cues, AChangeOfEffectSendsOnlyWhatIsStillToCome) {
    const Play play = world.play(beat);
    EXPECT_EQ(after(1.2), "x");
    world.set_effect(play, burst);
    EXPECT_EQ(after(1), "c");
}

TEST_F(Cues, AGameThatNeverReadsKeepsOnlyTheLatest) {
    for (int play = 0; play < 3000; ++play) {
        world.play(burst);
        world.update(0);
    }
    world.update(0);
    EXPECT_EQ(world.cues().size(), 1024U);
    EXPECT_TRUE(mentions(
        refusal(ErrorCode::BadFile, [this] { load("{}", R"("cues": [{"type": "shake", "strength": "age"}],)"); }),
        "cues[0].strength: a cue has no particle"));
}

}  // namespace
}  // namespace brazier::test
