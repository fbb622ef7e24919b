#pragma once

#include "render/cpu/graph/program.h"
#include "render/cpu/programs/records.h"
#include "render/cpu/programs/simulation.h"

namespace brazier::cpu {

/// The words of a record that `StreamPrograms::dump` makes.
struct DumpValues {
    vec3 position{}, size{};
    vec4 color{};
    float age = 0, life = 0, rotation = 0, frame = 0;
    Word key = 0, emitter = 0;
};

/// The programs of one stream, and the columns in which its particles keep what those need. Each program is made when
/// it is first asked for, so only one thread may ask for a new one.
class StreamPrograms {
public:
    /// When a particle is no longer needed, or is to be reborn, on the coarse clock.
    static constexpr std::uint32_t kDeathColumn = 0;
    static constexpr std::uint32_t kFirstStateColumn = 1;

    /// What is fixed at birth is kept in the form that the `likely` variant needs.
    StreamPrograms(Subject subject, const StreamCells& cells, Variant likely);

    [[nodiscard]] const Subject& subject() const { return subject_; }
    [[nodiscard]] std::uint32_t columns() const { return columns_; }
    [[nodiscard]] std::uint32_t state_columns() const { return state_columns_; }
    /// The column of the first word of one of a birth's values. It must be one that is always kept.
    template <class Field>
    [[nodiscard]] std::uint32_t column_of(Field BirthValues::* field) const {
        return birth_columns_[word_of(field)];
    }

    /// The most that its lights can have, before the play's scale. It may be infinite.
    [[nodiscard]] float light_range() const;

    /// Makes those that each frame needs, so that the first need not.
    void prepare(Variant likely);

    /// Gives each column's first value.
    [[nodiscard]] const Program& birth() const { return birth_; }
    /// As `Simulation::step` and `Simulation::present`.
    const Program& step(PoseKind pose);
    const Program& present();
    /// Gives RecordResults, or for a ribbon or a trail PointValues, which `segments` takes.
    const Program& draw(Variant variant);
    const Program& segments();
    /// These give RecordResults whose words are a DumpValues, or begin with a ListLight.
    const Program& dump();
    const Program& lights(PoseKind pose);
    /// Gives two masks: whether a particle is alive, and whether it shines.
    const Program& census();

private:
    [[nodiscard]] Evaluated evaluate(const StreamCells& cells, const Instant& now, Value is_alive) const;
    void evaluate_trail(const StreamCells& cells);
    void choose_columns(std::vector<Value> first_values, Variant likely);
    [[nodiscard]] std::vector<Value> drawn(Variant variant) const;
    [[nodiscard]] std::vector<Value> shining(PoseKind pose) const;
    template <class Make>
    const Program& made(std::optional<Program>& program, const Make& results);

    Subject subject_;
    Graph graph_;
    Inputs inputs_;
    std::optional<Simulation> simulation_;
    std::vector<Evaluated> forms_;  ///< The particle, and then as each corner of a triangle sees it, if that differs.
    Value along_, starts_segment_ = Value::mask(true);

    KeptNodes kept_;
    std::array<std::uint32_t, kWordsIn<BirthValues>> birth_columns_{};
    std::uint32_t columns_ = 0, state_columns_ = 0;
    Program birth_;
    std::array<std::optional<Program>, Variant::kCount> draws_;
    std::array<std::optional<Program>, 3> steps_, lights_;
    std::optional<Program> present_, segments_, dump_, census_;
};

}  // namespace brazier::cpu
