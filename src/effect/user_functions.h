#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "brazier/world.hpp"

namespace brazier {

/// The functions for motion and look that a host gives as WGSL text. Effects name them, and records hold their numbers.
/// Only a renderer compiles them.
class UserFunctions {
public:
    enum class Kind : std::uint8_t { Motion, Look };

    /// The type that a function of each kind takes.
    static constexpr auto kInputTypes = std::to_array<std::string_view>({"MotionInput", "LookInput"});
    /// web/src/gpu/pipelines.ts takes it out of messages too.
    static constexpr std::string_view kPrefix = "hosts_own_";

    explicit UserFunctions(const ShaderText& wgsl, std::span<const MotionFunction> callbacks = {});

    /// Counted from 1, and zero for an empty name. Throws BadFile for one that is not known.
    [[nodiscard]] std::uint32_t number(Kind kind, std::string_view name) const;
    [[nodiscard]] bool has_wgsl(Kind kind, std::string_view name) const;
    [[nodiscard]] bool has_callback(std::string_view name) const;
    /// Which of the callbacks stands for a motion, by its number.
    [[nodiscard]] std::optional<std::size_t> callback_of(std::uint32_t motion) const;
    /// Of those in the WGSL, in the order of their numbers. Motions that are only callbacks are numbered after them.
    [[nodiscard]] std::span<const std::string> names(Kind kind) const { return names_[static_cast<std::size_t>(kind)]; }
    /// The host's text, with kPrefix on each name that it declares, so that none can clash with one of ours.
    [[nodiscard]] const std::string& text() const { return text_; }
    /// What the host calls the text, for errors.
    [[nodiscard]] const std::string& label() const { return label_; }

private:
    std::array<std::vector<std::string>, kInputTypes.size()> names_;
    std::vector<std::string> callbacks_;
    std::string text_, label_;
};

}  // namespace brazier
