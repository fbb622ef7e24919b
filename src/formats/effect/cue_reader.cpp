#include "formats/effect/cue_reader.h"

#include "formats/effect/field_readers.h"

namespace brazier {
namespace {

void require_only_parameters(const Node& node, const Expr& value) {
    for (auto op = static_cast<std::uint32_t>(Op::Progress); is_input(static_cast<Op>(op)); ++op) {
        const auto input = static_cast<Op>(op);
        if (value.uses(input) && input != Op::Parameter && input != Op::BirthParameter)
            node.refuse("a cue has no particle, so this can use only numbers and parameters");
    }
}

}  // namespace

CueModel read_cue(const Node& node, const ValueReader& values) {
    constexpr double kShortestInterval = 0.01;
    Fields fields(node);
    CueModel cue;
    cue.kind = read_choice(fields["type"].present(), CueModel::Kind::Shake, {"shake", "flash", "sound"});
    cue.name = fields["name"].name();
    if (const Node time = fields["time"]) cue.time = to_ticks(time.number(0, kLongestSeconds));
    if (const Node interval = fields["interval"])
        cue.interval = to_ticks(interval.number(kShortestInterval, kLongestSeconds));
    read_into(fields["duration"], cue.duration, 0, kLongestSeconds);
    const Node strength = fields["strength"];
    read_field(values, strength, cue.strength);
    require_only_parameters(strength, cue.strength);
    cue.strength = cue.strength.with(Op::BirthParameter, Op::Parameter);
    if (const Node color = fields["color"]) {
        cue.color = values.color(color);
        for (Expr& channel : cue.color) {
            require_only_parameters(color, channel);
            channel = channel.with(Op::BirthParameter, Op::Parameter);
        }
    }
    fields.refuse_unknown();
    return cue;
}

}  // namespace brazier
