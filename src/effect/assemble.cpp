#include "effect/assemble.h"

#include "core/color.h"
#include "effect/assembler.h"
#include "effect/surface.h"

namespace brazier {
namespace {

/// When a slot's value is needed, which is the order of a program's parts.
enum class Need : std::uint8_t { Always, Birth, Step, Drawing };

Need need_of(Slot slot) {
    if (slot <= Slot::Count) return Need::Always;
    if (slot == Slot::Rotation || slot == Slot::Frame || slot == Slot::Stretch) return Need::Drawing;
    if (slot == Slot::Drag || slot == Slot::Cruise || slot >= Slot::SpeedLimit) return Need::Step;
    if (slot < Slot::Pace || (slot >= Slot::ShapeGrowth && slot < Slot::LightIntensity)) return Need::Birth;
    return slot < Slot::Offset ? Need::Step : Need::Drawing;
}

/// Returns where it begins.
std::uint32_t append_layering(CellWriter& tables, const Layering& layering, const Stream& stream) {
    const auto light_of = [&stream](vec3 color) {
        return has(stream.record, StreamFlag::SrgbNumbers)
                   ? vec3(to_linear(color.r), to_linear(color.g), to_linear(color.b))
                   : color;
    };
    LayeringRecord record = layering.record;
    record.layers = static_cast<std::uint32_t>(stream.layers.size());
    record.stops = static_cast<std::uint32_t>(layering.ramp.size());
    record.edge_color = light_of(record.edge_color);
    const std::uint32_t first = tables.append_one(record);
    tables.append<PlacedLayer>(stream.layers);
    for (const RampStop& stop : layering.ramp) {
        tables.append_one(RampStopRecord{.color = light_of(stop.color.value_or(vec3(0))) * stop.brightness,
                                         .own = stop.color ? 0 : stop.brightness,
                                         .grey = stop.grey,
                                         .opacity = stop.opacity});
    }
    return first;
}

}  // namespace

std::vector<std::byte> assemble(const CompiledEffect& effect, const Stream& stream) {
    Assembler assembler(effect.derived, static_cast<std::uint32_t>(4 * effect.model.parameters.size()));
    StreamRecord record = stream.record;
    const auto& slots = stream.slots.all();
    std::vector<float> constants(slots.size());
    for (std::size_t slot = 0; slot < slots.size(); ++slot) {
        constants[slot] = static_cast<float>(slots[slot].constant().value_or(0));
        if (!slots[slot].is(0)) record.constant_cells = static_cast<std::uint32_t>((slot / 4) + 1);
    }
    constants.resize(std::size_t{4} * record.constant_cells);
    const auto store = [&](Need need) {
        const std::size_t before = assembler.program.size();
        for (std::size_t slot = 0; slot < slots.size(); ++slot) {
            // A population's lives come from its schedule.
            const bool scheduled = static_cast<Slot>(slot) == Slot::Life && record.births == Births::Population;
            if (need_of(static_cast<Slot>(slot)) == need && !slots[slot].constant() && !scheduled)
                assembler.store(slots[slot], slot);
        }
        return static_cast<std::uint32_t>(assembler.program.size() - before);
    };
    store(Need::Always);
    assembler.instruct(Op::Survive);
    record.birth_instructions = store(Need::Birth);
    record.step_instructions = store(Need::Step);
    store(Need::Drawing);
    assembler.instruct(Op::End);

    constexpr std::size_t kHeadCells =
        (sizeof(StreamRecord) + sizeof(LookRecord) + sizeof(TailRecord)) / CellWriter::kBytes;
    const auto tables = static_cast<std::uint32_t>(kHeadCells + record.constant_cells + assembler.program.size());
    assembler.place_tables(tables);
    if (has(record, StreamFlag::Simulated)) {
        record.simulation = tables + assembler.tables.append_one(stream.simulation);
        assembler.tables.append<AffectorRecord>(stream.affectors);
    }
    if (has(stream.look, LookFlag::Triangle))
        record.mesh = tables + assembler.tables.append<CornerRecord>(effect.model.emitters[stream.emitter].mesh);
    if (!stream.motion.empty()) record.motion = tables + assembler.tables.append<MotionRecord>(stream.motion);
    if (stream.track) {
        record.track = tables + assembler.tables.append_one(stream.track->record());
        assembler.tables.append<TrackKey>(stream.track->keys);
    }
    if (stream.warp) {
        record.warp = tables + assembler.add_curve(stream.warp->forward);
        record.unwarp = tables + assembler.add_curve(stream.warp->inverse);
    }
    if (const auto& triangles = effect.model.emitters[stream.emitter].shape.triangles; !triangles.empty()) {
        record.surface = tables + assembler.tables.append<std::byte>(assemble({.triangles = triangles}));
    }
    LookRecord look = stream.look;
    if (const auto& layering = stream.sprite(effect.model).layering) {
        constexpr std::uint32_t kLookOffset = sizeof(StreamRecord) / CellWriter::kBytes;
        look.layering = tables + append_layering(assembler.tables, *layering, stream) - kLookOffset;
    }

    CellWriter block;
    block.append_one(record);
    block.append_one(look);
    block.append_one(stream.tail);
    block.append<float>(constants);
    block.append<InstructionRecord>(assembler.program);
    block.append<std::byte>(assembler.tables.bytes);
    return std::move(block.bytes);
}

std::vector<std::byte> assemble(const SurfaceTables& surface) {
    CellWriter block;
    block.append_one(SurfaceRecord{.triangles = static_cast<std::uint32_t>(surface.triangles.size()),
                                   .radius = surface_radius(surface.triangles),
                                   .joints = static_cast<std::uint32_t>(surface.joints.size())});
    block.append(std::span(surface.triangles));
    block.append(std::span(surface.skin));
    block.append(std::span(surface.joints));
    return std::move(block.bytes);
}

}  // namespace brazier
