#include "effect/sub_emitter_streams.h"

#include "core/text.h"
#include "effect/costs.h"
#include "effect/draw_order.h"
#include "effect/lower.h"

namespace brazier {
namespace {

constexpr std::size_t kMaxStreams = 1U << 14U;
// One thread of the GPU works through these at each of a particle's steps.
constexpr std::uint32_t kMaxTerms = 4096, kMaxChildStreams = 64;

void check_formulas(const Slots& slots) {
    if (std::ranges::any_of(slots.all(), [](const Expr& value) { return value.depth() > kStackDepth; }))
        throw FieldError("", "its formulas, taken together, are nested too deeply");
    if (slots.terms() > kMaxTerms)
        throw FieldError("", concat("its formulas, taken together, have more than ", kMaxTerms, " terms"));
}

class SubEmitterStreams {
public:
    SubEmitterStreams(CompiledEffect& effect, const InputRanges& parameters, LoadBudget& load_budget)
        : effect_(effect), parameters_(parameters), load_budget_(load_budget) {}

    /// With a trigger, as children of the stream `parent`.
    void add(std::uint32_t number, const Trigger* trigger = nullptr, std::uint32_t parent = Stream::kNoParent) {
        const Emitter& stated = effect_.model.emitters[number];
        const Emitter emitter =
            trigger != nullptr
                ? as_triggered(stated, *trigger, has(effect_.streams[parent].record, StreamFlag::WorldSpace))
                : stated;
        const bool simulated = trigger != nullptr || need_for_simulation(emitter);
        for (Stream& stream : at(number, "", [&] { return lower(emitter, number, simulated); })) {
            const std::uint32_t own = adopt(std::move(stream), parent);
            for (std::size_t place = 0; place < emitter.triggers.size(); ++place) add_children(own, emitter, place);
            if (emitter.trail) add_trail(own, emitter, *emitter.trail);
            at(number, "/triggers", [&] { weigh(own); });
            if (trigger == nullptr) continue;
            at(number, "", [&] { link_child(effect_.streams[own], *trigger, effect_.streams[parent], parameters_); });
            effect_.streams[own].simulation.link_salt = static_cast<std::uint32_t>(
                trigger - effect_.model.emitters[effect_.streams[parent].emitter].triggers.data());
            wait_for(own);
        }
    }

private:
    /// Runs a step whose errors point within a part of an emitter.
    template <class Step>
    static auto at(std::uint32_t emitter, std::string_view part, Step step) -> decltype(step()) {
        try {
            return step();
        } catch (const FieldError& error) {
            throw FieldError(concat("/emitters/", emitter, part, error.pointer()), error.what());
        }
    }

    void spend(LoadBudget::Of kind, double amount) const {
        if (!load_budget_.take(kind, amount)) throw FieldError("", load_budget_.cause());
    }

    /// Once its descendants have been added.
    void weigh(std::uint32_t number) {
        const auto children = static_cast<std::uint32_t>(
            std::ranges::count(std::span(effect_.streams).subspan(number), number, &Stream::parent));
        if (children > kMaxChildStreams)
            throw FieldError("", concat("these begin more than ", kMaxChildStreams, " rates and bursts"));
        effect_.streams[number].effort = effort_of(effect_.streams[number], children);
    }

    [[nodiscard]] std::vector<Stream> lower(const Emitter& emitter, std::uint32_t number, bool simulated) const {
        spend(LoadBudget::Of::Steps, steps_to_lower(emitter));
        spend(LoadBudget::Of::Triangles, triangles_for_streams(emitter));
        Stream common;
        common.emitter = number;
        common.record.flags = flag_if(simulated, StreamFlag::Simulated) |
                              flag_if(emitter.stepped, StreamFlag::Stepped) |
                              flag_if(effect_.model.numbers != Numbers::Linear, StreamFlag::SrgbNumbers);
        lower_particles(emitter, common);
        check_formulas(common.slots);
        spend(LoadBudget::Of::Steps, steps_for_streams(emitter, common));
        std::vector<Stream> streams = lower_emission(emitter, common, parameters_);
        for (Stream& stream : streams) {
            check_formulas(stream.slots);  // Again, since its count and its cycle may have been put into them.
            if (stream.slots.terms() > common.slots.terms())
                spend(LoadBudget::Of::Steps, stream.slots.terms() - common.slots.terms());
            if (!simulated) derive_bounds(emitter, stream, parameters_);
            if (emitter.reports != 0) stream.record.linger = kReportGrace;
        }
        if (effect_.streams.size() + streams.size() > kMaxStreams)
            throw FieldError("",
                             concat("with this, the effect has more than ", kMaxStreams, " rates, bursts and trails"));
        return streams;
    }

    std::uint32_t adopt(Stream stream, std::uint32_t parent) {
        const auto own = static_cast<std::uint32_t>(effect_.streams.size());
        stream.parent = parent;
        if (parent != Stream::kNoParent)
            stream.simulation.generation = effect_.streams[parent].simulation.generation + 1;
        effect_.streams.push_back(std::move(stream));
        return own;
    }

    void add_children(std::uint32_t parent, const Emitter& emitter, std::size_t place) {
        const std::uint32_t number = effect_.streams[parent].emitter;
        const Trigger& trigger = effect_.model.emitters[number].triggers[place];
        const Emitter& child = effect_.model.emitters[trigger.emitter];
        at(number, concat("/triggers/", place), [&] {
            if (effect_.streams[parent].simulation.generation + 1 >= kMaxGenerations)
                throw FieldError("", concat("emitters can begin one another at most ", kMaxGenerations - 1, " deep"));
            if (child.sprite.ribbon) throw FieldError("", "a ribbon cannot be triggered; give the parent a trail");
            if (trigger.attached &&
                (!child.triggers.empty() || child.trail || !child.collision.colliders.empty() || child.reports != 0))
                throw FieldError("/attach", "attached particles cannot collide, or have trails, triggers or reports");
            if (trigger.moment == Moment::Collision && emitter.collision.colliders.empty())
                throw FieldError("/on", "this emitter has nothing to collide with");
        });
        add(trigger.emitter, &trigger, parent);
    }

    void add_trail(std::uint32_t parent, const Emitter& owner, const Trail& trail) {
        const std::uint32_t number = effect_.streams[parent].emitter;
        const Emitter emitter = trail_emitter(owner, trail);
        Stream stream = at(number, "/trail", [&] { return lower(emitter, number, true); }).front();
        link_trail(stream, trail);
        stream.effort = effort_of(stream, 0);
        wait_for(adopt(std::move(stream), parent));
    }

    /// Keeps the slots of a stream's parents for as long as it needs them.
    void wait_for(std::uint32_t number) {
        const Stream& child = effect_.streams[number];
        Stream& parent = effect_.streams[child.parent];
        const Ticks after = child.emission_after_parent + child.record.longest_life;
        parent.descendants_after = std::max(parent.descendants_after, after + child.descendants_after);
        parent.record.linger = std::max(parent.record.linger, after + child.record.linger + kStepMargin);
        if (child.simulation.moment == Moment::Life)
            parent.simulation.overrun =
                std::max(parent.simulation.overrun, static_cast<float>(to_seconds(child.emission_after_parent)));
    }

    CompiledEffect& effect_;
    InputRanges parameters_;
    LoadBudget& load_budget_;
};

}  // namespace

void add_streams(CompiledEffect& effect, const InputRanges& parameters, LoadBudget& load_budget) {
    SubEmitterStreams streams(effect, parameters, load_budget);
    for (std::uint32_t number = 0; number < effect.model.emitters.size(); ++number) {
        const Emitter& emitter = effect.model.emitters[number];
        if (!emitter.triggered || emitter.emission.standalone) streams.add(number);
    }
    rank_streams(effect);
}

}  // namespace brazier
