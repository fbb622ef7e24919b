// The forms that a field of an effect file can take.
#pragma once

#include <set>

#include "effect/model.h"
#include "formats/effect/formula.h"

namespace brazier {

class ValueReader {
public:
    explicit ValueReader(const std::vector<ParameterModel>& parameters);

    /// Gives a parameter's name these values. A number has only the first.
    void bind(const ParameterModel& parameter, const Rgba& channels);
    /// Makes the play's clocks begin so many seconds later.
    void set_delay(double seconds);
    [[nodiscard]] double delay() const { return delay_; }
    /// That of the whole effect.
    void set_scale(double scale) { scale_ = scale; }
    [[nodiscard]] double scale() const { return scale_; }
    /// A variable is one value for each particle, however many fields use it.
    void define(std::string_view name, const Node& node);

    /// `over` is what its curves run over unless they say otherwise.
    [[nodiscard]] Expr value(const Node& node, Op over) const;
    /// Whether it is three values, or names a vector parameter.
    [[nodiscard]] bool is_vector(const Node& node) const;
    [[nodiscard]] Vector vector(const Node& node, Op over) const;
    /// A vector that is a place in the play. One that the game sets stays where it is put, at any scale of the effect.
    [[nodiscard]] Vector place(const Node& node, Op over) const;
    [[nodiscard]] Rgba color(const Node& node) const;

private:
    [[nodiscard]] Expr any_value(const Node& node, Op over) const;
    [[nodiscard]] Expr compound(const Node& node, Op over) const;
    [[nodiscard]] Expr domain(Fields& fields, Op over) const;
    [[nodiscard]] Rgba compound_color(const Node& node) const;
    [[nodiscard]] Rgba gradient(const Node& keys, const Expr& x) const;

    double delay_ = 0, scale_ = 1;
    Names names_;
    std::set<std::string> delayed_;  ///< Those of `names_` that only stand for an input, and so may be hidden.
    std::map<std::string, Rgba, std::less<>> colors_;
    std::map<std::string, Vector, std::less<>> vectors_;
};

}  // namespace brazier
