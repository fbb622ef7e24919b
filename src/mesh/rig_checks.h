// Checks on how a model moves. Each throws BadArgument or OverLimit, with the place and the cause.
#pragma once

#include "brazier/model.hpp"

namespace brazier {

/// A vertex names each of its joints in 16 bits, and one number is for the parts that stay still.
inline constexpr std::size_t kMaxRigJoints = 65535;

/// The numbers in one value of a channel, whose node exists.
std::size_t width_of(const Rig& rig, const Rig::Channel& channel);

void check_rig_node(const Rig& rig, std::size_t number);
void check_rig_joint(const Rig& rig, std::size_t number);
void check_channel(const Rig& rig, const Rig::Channel& channel);
/// The part's geometry has been checked.
void check_part_skin(const Rig& rig, const Model::Part& part);

}  // namespace brazier
