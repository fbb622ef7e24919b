// The fields of an emitter that only the simulated tier has.
#pragma once

#include "formats/effect/value_reader.h"

namespace brazier {

/// From the fields of "motion".
void read_stepped_motion(Fields& fields, const ValueReader& values, Motion& motion);

Collision read_collision(const Node& node, const ValueReader& values);

/// A bit for each Moment.
std::uint32_t read_reports(const Node& node);

/// Once all emitters have been read, since triggers name each other. It refuses a cycle.
void read_triggers(const std::vector<Node>& nodes, std::vector<Emitter>& emitters);

}  // namespace brazier
