#include "render/cpu/programs/stream_programs.h"

#include "render/cpu/programs/scalars.h"

namespace brazier::cpu {
namespace {

constexpr float kTicks = kTicksPerSecond;
constexpr float kForEver = 1e30F;

Instant present_of(const Subject& subject, const Inputs& inputs) {
    const ClockValue born = inputs.clock(&BirthValues::clock);
    const ClockValue clock = inputs.clock(&PlayValues::clock);
    Instant now{
        .age_ticks = subject.coarse_bits == 0
                         ? to_float(integer_subtract(clock.low, born.low))
                         : apply(Code::Difference, {clock.low, clock.high, born.low, born.high}, {-1e19F, 1e19F}),
        .cycle = inputs.word(&PlayValues::cycle, 0, {.low = 0, .high = 1}),
        .birth_cycle = subject.is(StreamFlag::NeedsBirthCycle) ? inputs.word(&BirthValues::cycle) : 0,
        .clock = clock,
        .u = 0,
        .v = 0};
    if (subject.record.births == Births::Child) {
        const auto within = [&](Value cycles) {
            return saturate(subject.is(StreamFlag::Loops) ? fract(cycles) : cycles);
        };
        const Value first = inputs.word(&BirthValues::cycle);
        now.birth_cycle = within(first);
        now.cycle = within(first + (now.age_ticks / static_cast<float>(subject.record.duration)));
    }
    return now;
}

/// When a particle that `lasts` so many ticks is no longer needed.
Value death_of(const Subject& subject, const Inputs& inputs, Value lasts) {
    if (subject.is_reborn_in_place()) return inputs.word(&BirthValues::rebirth);
    // A parent must be stepped to its end, and is needed after that by all that follows it.
    const float after = subject.is_followed ? static_cast<float>(subject.record.linger) : subject.link.overrun * kTicks;
    const float unit = std::ldexp(1.0F, -static_cast<int>(subject.coarse_bits));
    const Value span = (clamp(lasts + after, 0, 0x1p30F / unit) * unit) + (subject.coarse_bits > 0 ? 256.0F : 0.0F);
    return integer_subtract(inputs.word(&BirthValues::coarse_clock), to_integer(-span));
}

}  // namespace

StreamPrograms::StreamPrograms(Subject subject, const StreamCells& cells, Variant likely)
    : subject_(std::move(subject)), inputs_(graph_, subject_.record.births != Births::Trail) {
    if (subject_.record.births == Births::Trail) {
        evaluate_trail(cells);
        return;
    }
    const Instant now = present_of(subject_, inputs_);
    const float head_start = std::round(subject_.record.head_start * kTicks);
    Instant birth = now;
    birth.age_ticks = 0;
    birth.cycle = now.birth_cycle;
    birth.clock = inputs_.clock(&BirthValues::clock);
    birth.clock.offset = -head_start;
    const SlotValues at_birth = run_formulas(subject_, cells, inputs_, birth);

    // Only a population has births that are not to exist, and only it and a burst have a count.
    const bool is_counted = !at_birth[Slot::Count].is_literal() || subject_.record.births == Births::Population;
    const Value exists =
        is_counted ? inputs_.word(&BirthValues::index) + 0.5F <= at_birth[Slot::Count] : Value::mask(true);
    const bool is_always_alive = subject_.is_reborn_in_place() && head_start == 0;
    const Value lasts =
        choose(exists, is_always_alive ? kForEver : round(at_birth[Slot::Life] * kTicks) - head_start, -kForEver);
    Value is_alive = now.age_ticks < lasts;
    std::vector<Value> first_values{death_of(subject_, inputs_, lasts)};
    if (subject_.is(StreamFlag::Simulated)) {
        simulation_.emplace(subject_, cells, inputs_, at_birth, exists, now, kFirstStateColumn);
        const std::vector<Value> state = simulation_->first_state();
        first_values.insert(first_values.end(), state.begin(), state.end());
        state_columns_ = static_cast<std::uint32_t>(state.size());
        is_alive = is_alive & simulation_->survives();
    }

    forms_.push_back(evaluate(cells, now, is_alive));
    along_ = 1 - (forms_[0].age / forms_[0].slots[Slot::Life]);
    for (std::size_t corner = 0; corner < 3 && subject_.shape == RecordShape::Triangle; ++corner) {
        Instant there = now;
        there.u = inputs_.word(&CornerValues::u, corner);
        there.v = inputs_.word(&CornerValues::v, corner);
        forms_.push_back(evaluate(cells, there, is_alive));
    }
    choose_columns(std::move(first_values), likely);
}

Evaluated StreamPrograms::evaluate(const StreamCells& cells, const Instant& now, Value is_alive) const {
    Evaluated particle{.slots = run_formulas(subject_, cells, inputs_, now),
                       .is_alive = is_alive,
                       .age = now.age_ticks / kTicks,
                       .body = {}};
    SlotValues& slots = particle.slots;
    particle.body = simulation_
                        ? simulation_->body(slots)
                        : analytic_body(subject_, cells, inputs_, slots, particle.age + subject_.record.head_start);
    if (subject_.links(LinkFlag::Color))
        slots.set(Slot::Color, slots.vector(Slot::Color) * inputs_.vector(&BirthValues::tint));
    return particle;
}

void StreamPrograms::evaluate_trail(const StreamCells& cells) {
    const Value age_ticks = inputs_.word(&TrailPointValues::age_ticks);
    Instant now{.age_ticks = age_ticks,
                .cycle = 0,
                .birth_cycle = 0,
                .clock = inputs_.clock(&PlayValues::clock),
                .u = 0,
                .v = 0};
    const Value life = run_formulas(subject_, cells, inputs_, now)[Slot::Life];
    // The tail is cut where it is as old as the trail is long, so that it shortens smoothly.
    const Value cut = floor((round(life * kTicks) * 0.99999F) - 1);
    const Value past = (age_ticks - cut) / max(age_ticks - inputs_.word(&TrailPointValues::nearer_age_ticks), 1);
    now.age_ticks = min(age_ticks, cut);

    Evaluated point{.slots = run_formulas(subject_, cells, inputs_, now),
                    .is_alive = Value::mask(true),
                    .age = now.age_ticks / kTicks,
                    .body = {}};
    SlotValues& slots = point.slots;
    point.body.position =
        mix(inputs_.vector(&TrailPointValues::position), inputs_.vector(&TrailPointValues::nearer), saturate(past));
    if (subject_.links(LinkFlag::Color)) {
        slots.set(Slot::Color, slots.vector(Slot::Color) * inputs_.vector(&TrailPointValues::color));
        slots[Slot::Opacity] = slots[Slot::Opacity] * inputs_.word(&TrailPointValues::color, 3);
    }
    if (subject_.links(LinkFlag::Size)) slots[Slot::Size] = slots[Slot::Size] * inputs_.word(&TrailPointValues::size);
    along_ = 1 - (point.age / max(min(inputs_.word(&TrailPointValues::oldest), life), 1e-6F));
    starts_segment_ = age_ticks < round(life * kTicks);
    forms_.push_back(point);
}

void StreamPrograms::choose_columns(std::vector<Value> first_values, Variant likely) {
    std::vector<Value> often = subject_.is(StreamFlag::Undrawn) ? std::vector<Value>() : drawn(likely);
    std::vector<Value> seldom{inputs_.word(&BirthValues::key)};
    const auto append = [](std::vector<Value>& to, const auto& values) {
        to.insert(to.end(), values.begin(), values.end());
    };
    often.push_back(inputs_.word(&BirthValues::clock));
    if (subject_.coarse_bits > 0) often.push_back(inputs_.word(&BirthValues::coarse_clock));
    if (subject_.has_children) often.push_back(inputs_.word(&BirthValues::anchor));
    if (subject_.links(LinkFlag::Attached)) often.push_back(inputs_.word(&BirthValues::parents_anchor));
    if (subject_.is(StreamFlag::EmitsLight)) append(often, shining(likely.pose));
    for (const Evaluated& form : forms_) {
        // A surface may be gone by the time that a rare program would read it again.
        std::vector<Value>& motion = subject_.record.shape == ShapeKind::Surface ? often : seldom;
        for (const Value3& v : {form.body.position, form.body.velocity, form.body.launch.value_or(Value3())})
            append(motion, v.parts());
        for (const Value3& v :
             {form.body.fallen, form.body.falling, form.body.frame.x, form.body.frame.y, form.body.frame.z})
            append(seldom, v.parts());
        append(seldom, std::array{form.is_alive, form.age, form.body.is_held, form.body.way});
        append(seldom, form.slots.all);
    }
    if (simulation_) {
        append(often, simulation_->step(likely.pose));
        if (subject_.is_followed) append(often, simulation_->present());
        append(seldom, simulation_->ingredients());
    }

    for (const Value value : nodes_to_keep(graph_, often, seldom)) {
        const auto column = static_cast<std::uint32_t>(first_values.size());
        const Operation& operation = graph_.nodes()[value.word()].operation;
        if (operation.code == Code::Input && source_of(operation.constants.number) == Source::Birth)
            birth_columns_[word_of(operation.constants.number)] = column;
        kept_.emplace(value.word(), name_of(Source::Column, column));
        first_values.push_back(value);
    }
    columns_ = static_cast<std::uint32_t>(first_values.size());
    birth_ = Program(graph_, first_values, {});
}

std::vector<Value> StreamPrograms::drawn(Variant variant) const {
    const Recorder recorder(subject_, inputs_, variant);
    std::vector<Evaluated> forms = forms_;
    for (Evaluated& form : forms) {
        if (variant.is_dimmed || subject_.record.thinning.y != 0)
            form = dimmed(subject_, inputs_, thinned(inputs_, form));
    }
    switch (subject_.shape) {
        case RecordShape::Sprite: return recorder.sprite(forms[0]);
        case RecordShape::WholeMesh: return recorder.mesh(forms[0]);
        case RecordShape::Triangle: return recorder.triangle(std::span(forms).subspan(1));
        default: return recorder.point(forms[0], along_, starts_segment_);
    }
}

std::vector<Value> StreamPrograms::shining(PoseKind pose) const {
    const Evaluated particle = dimmed(subject_, inputs_, forms_[0]);
    const PoseValue place = PoseValue::from(inputs_, pose);
    const Value intensity = particle.slots[Slot::LightIntensity];
    const Value size = place.scale * subject_.record.light_size;
    const Value3 position = particle.body.position_in(place);
    const Value3 color = light_of(subject_, particle.slots.vector(Slot::Color)) * (intensity * (1 + (size * size)));
    std::vector<Value> results{
        position.x, position.y, position.z, clamp(particle.slots[Slot::LightRange] * place.scale, 0, 1e6F),
        color.x,    color.y,    color.z,    size};
    results.resize(kRecordResults);
    results[kKept] = forms_[0].is_alive & (intensity > 0) & (dot(abs(position) + abs(color), vec3(1)) < 1e18F);
    return results;
}

template <class Make>
const Program& StreamPrograms::made(std::optional<Program>& program, const Make& results) {
    if (!program) program.emplace(graph_, results(), kept_);
    return *program;
}

void StreamPrograms::prepare(Variant likely) {
    if (simulation_) step(likely.pose);
    if (subject_.is_followed) present();
    if (subject_.is(StreamFlag::EmitsLight)) lights(likely.pose);
    if (subject_.is(StreamFlag::Undrawn)) return;
    draw(likely);
    if (subject_.shape == RecordShape::Segment) segments();
}

const Program& StreamPrograms::step(PoseKind pose) {
    return made(steps_[static_cast<std::size_t>(pose)], [&] { return simulation_.value().step(pose); });
}

const Program& StreamPrograms::present() {
    return made(present_, [&] { return simulation_.value().present(); });
}

const Program& StreamPrograms::draw(Variant variant) {
    return made(draws_[variant.number()], [&] { return drawn(variant); });
}

const Program& StreamPrograms::segments() {
    return made(segments_, [&] { return Recorder(subject_, inputs_, {}).segment(); });
}

const Program& StreamPrograms::lights(PoseKind pose) {
    return made(lights_[static_cast<std::size_t>(pose)], [&] { return shining(pose); });
}

float StreamPrograms::light_range() const {
    return subject_.is(StreamFlag::EmitsLight) ? std::max(forms_[0].slots[Slot::LightRange].range().high, 0.0F) : 0;
}

const Program& StreamPrograms::census() {
    return made(census_, [&] {
        const Evaluated particle = dimmed(subject_, inputs_, forms_[0]);
        const Value shines =
            subject_.is(StreamFlag::EmitsLight) ? particle.slots[Slot::LightIntensity] > 0 : Value::mask(false);
        return std::array{forms_[0].is_alive, forms_[0].is_alive & shines};
    });
}

const Program& StreamPrograms::dump() {
    return made(dump_, [&] {
        const Evaluated particle = dimmed(subject_, inputs_, forms_[0]);
        const SlotValues& slots = particle.slots;
        const PoseValue pose = PoseValue::from(inputs_, PoseKind::Stretched);
        const Value3 color = slots.vector(Slot::Color);
        Results<DumpValues> own;
        own.set(&DumpValues::position, particle.body.position_in(pose));
        own.set(&DumpValues::size, slots.vector(Slot::Size) * (subject_.is(StreamFlag::PixelSize) ? 1 : pose.scale));
        own.set(&DumpValues::color, {color.x, color.y, color.z, slots[Slot::Opacity]});
        own.set(&DumpValues::age, {particle.age});
        own.set(&DumpValues::life, {slots[Slot::Life]});
        own.set(&DumpValues::rotation, {slots[Slot::Rotation]});
        own.set(&DumpValues::frame, {slots[Slot::Frame]});
        own.set(&DumpValues::key, {inputs_.word(&BirthValues::key)});
        own.set(&DumpValues::emitter, {inputs_.word(&PlayValues::emitter)});
        std::vector<Value> results(own.values().begin(), own.values().end());
        results.resize(kRecordResults);
        results[kKept] = forms_[0].is_alive;
        return results;
    });
}

}  // namespace brazier::cpu
