#include "render/cpu/graph/machine.h"

namespace brazier::cpu {

void Machine::bind(const Program& program) {
    program_ = &program;
    if (rows_.size() < program.rows_) rows_.resize(program.rows_);
    if (shared_.size() < program.shared_.size()) shared_.resize(program.shared_.size());
    if (registers_.size() < program.places_.size()) registers_.resize(program.places_.size());
    for (std::size_t number = 0; number < program.shared_.size(); ++number)
        shared_[number].words.fill(program.shared_[number]);
    for (std::size_t number = 0; const Program::Place place : program.places_) {
        registers_[number++] = place.is_shared
                                   ? Register{.words = shared_[place.number].words.data(), .lanes = 0}
                                   : Register{.words = rows_[place.number].words.data(), .lanes = Register::kVarying};
    }
}

void Machine::prepare(const ViewMatrices* view, const void* context) {
    call_ = {.registers = registers_.data(), .view = view, .context = context};
    run(program_->view_steps_, kVectorLanes);
}

void Machine::run(std::span<const Program::Step> steps, std::size_t count) {
    for (const Program::Step& step : steps) {
        call_.operands = &program_->operands_[step.first_operand];
        call_.constants = &step.constants;
        call_.count = count;
        if (step.is_of_plays) {
            // The plays of a batch mostly have the same parameters, and then one vector is enough.
            std::size_t lanes = 0;
            for (std::size_t input = 0; input < step.inputs; ++input) lanes |= call_[input].lanes;
            for (std::size_t result = 0; result < step.results; ++result)
                registers_[call_.operands[step.inputs + result]].lanes = lanes;
            if (lanes == 0) call_.count = kVectorLanes;
        }
        step.kernel(call_);
    }
}

}  // namespace brazier::cpu
