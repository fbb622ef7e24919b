// The C API of effects and their plays.
#include "c/boundary.h"
#include "effect/model.h"

using namespace brazier;
using namespace brazier::c;

namespace {

template <class C>
auto if_given(const C* value) {
    return value != nullptr ? std::optional(from_c(*value)) : std::nullopt;
}

std::optional<float> if_given(const float* value) { return value != nullptr ? std::optional(*value) : std::nullopt; }

}  // namespace

BrazierPlayOptions brazier_default_play_options() { return defaults<BrazierPlayOptions>(); }

BrazierResult brazier_builtin_effects(BrazierTexts* names) {
    return answer(names, [&] { return builtin_effects(); });
}

BrazierResult brazier_check_effect(const char* input, const BrazierHost* host, BrazierEffectInfo* info) {
    return answer(info, [&] { return check_effect(text_of(input), host_of(host)); });
}

BrazierResult brazier_convert_effect(const char* input, const BrazierHost* host, const char** text) {
    return answer(text, [&] { return convert_effect(text_of(input), host_of(host)); });
}

BrazierResult brazier_world_load(BrazierWorld* world, const char* input, BrazierEffect* effect) {
    return answer(effect, [&] { return world_of(world).load(text_of(input)); });
}

BrazierResult brazier_world_load_text(BrazierWorld* world, const char* text, const char* path, BrazierEffect* effect) {
    return answer(effect, [&] { return world_of(world).load_text(text_of(text), path != nullptr ? path : "effect"); });
}

BrazierResult brazier_world_reload(BrazierWorld* world, BrazierEffect effect, const char* input) {
    return guard([&] { world_of(world).reload(from_c(effect), text_of(input)); });
}

BrazierResult brazier_world_unload(BrazierWorld* world, BrazierEffect effect) {
    return guard([&] { world_of(world).unload(from_c(effect)); });
}

BrazierResult brazier_world_info(BrazierWorld* world, BrazierEffect effect, BrazierEffectInfo* info) {
    return answer(info, [&] { return world_of(world).info(from_c(effect)); });
}

BrazierResult brazier_world_play(BrazierWorld* world, BrazierEffect effect, const BrazierPlayOptions* options,
                                 const BrazierParameter* parameters, size_t count, BrazierPlay* play) {
    return offer(play, [&] {
        std::array<Parameter, kMaxParameters> values;
        if (count > values.size())
            fail(ErrorCode::BadArgument, "an effect has at most ", values.size(), " parameters, not ", count);
        std::ranges::transform(items_of(parameters, count), values.begin(), from_c<BrazierParameter>);
        return world_of(world).play(from_c(effect), from_c(options), std::span(values).first(count));
    });
}

BrazierResult brazier_world_move(BrazierWorld* world, BrazierPlay play, BrazierVec3 position,
                                 const BrazierQuat* rotation, const float* scale) {
    return guard(
        [&] { return world_of(world).move(from_c(play), from_c(position), if_given(rotation), if_given(scale)); });
}

BrazierResult brazier_world_teleport(BrazierWorld* world, BrazierPlay play, BrazierVec3 position,
                                     const BrazierQuat* rotation, const float* scale) {
    return guard(
        [&] { return world_of(world).teleport(from_c(play), from_c(position), if_given(rotation), if_given(scale)); });
}

BrazierResult brazier_world_set(BrazierWorld* world, BrazierPlay play, const char* parameter, BrazierValue value) {
    return guard([&] {
        const Parameter given = from_c(BrazierParameter{parameter, value});
        return world_of(world).set(from_c(play), given.name, given.value);
    });
}

BrazierResult brazier_world_pause(BrazierWorld* world, BrazierPlay play, bool paused) {
    return guard([&] { return world_of(world).pause(from_c(play), paused); });
}

BrazierResult brazier_world_set_speed(BrazierWorld* world, BrazierPlay play, float speed) {
    return guard([&] { return world_of(world).set_speed(from_c(play), speed); });
}

BrazierResult brazier_world_seek(BrazierWorld* world, BrazierPlay play, double time) {
    return guard([&] { return world_of(world).seek(from_c(play), time); });
}

BrazierResult brazier_world_stop(BrazierWorld* world, BrazierPlay play, BrazierStop how) {
    return guard([&] { return world_of(world).stop(from_c(play), from_c(how)); });
}

BrazierResult brazier_world_finished(BrazierWorld* world, BrazierPlay play, bool* finished) {
    return answer(finished, [&] { return world_of(world).finished(from_c(play)); });
}

BrazierResult brazier_world_inspect_play(BrazierWorld* world, BrazierPlay play, BrazierPlayReport* report) {
    return answer(report, [&] { return world_of(world).inspect(from_c(play)); });
}

BrazierResult brazier_world_inspect(BrazierWorld* world, BrazierInspection* inspection) {
    return answer(inspection, [&] { return world_of(world).inspect(); });
}

BrazierResult brazier_world_set_budget(BrazierWorld* world, const char* group, uint32_t particles) {
    return guard([&] { world_of(world).set_budget(text_of(group), particles); });
}

BrazierResult brazier_world_set_focus(BrazierWorld* world, const BrazierVec3* position) {
    return guard([&] { world_of(world).set_focus(if_given(position)); });
}

BrazierResult brazier_world_set_wind(BrazierWorld* world, BrazierVec3 velocity) {
    return guard([&] { world_of(world).set_wind(from_c(velocity)); });
}

BrazierResult brazier_world_events(BrazierWorld* world, BrazierParticleEvents* events) {
    return answer(events, [&] { return world_of(world).events(); });
}
