// An item of an effect's "include".
#pragma once

#include <functional>

#include "effect/placement.h"
#include "formats/common/image_cache.h"
#include "formats/effect/value_reader.h"

namespace brazier {

class Inclusion {
public:
    using ReadEffect = std::function<EffectModel(const Node& root, ImageCache& images)>;

    /// `outer` reads the values of the effect that includes it, and must outlive this.
    Inclusion(const Node& node, const ValueReader& outer);

    /// The included effect, in its place. `read` is given its root, wherever that is.
    EffectModel read(ImageCache& images, const ReadEffect& read) const;
    /// For the fields of the included effect, whose parameters become the values that it is given, or their defaults.
    [[nodiscard]] ValueReader values_for(const std::vector<ParameterModel>& parameters) const;

private:
    [[nodiscard]] EffectModel read_named(ImageCache& images, const ReadEffect& read) const;
    [[nodiscard]] Rgba given_value(const Node& node, const ParameterModel& parameter) const;

    Node effect_, parameters_;
    const ValueReader& outer_;
    InnerPlacement placement_;
};

}  // namespace brazier
