#pragma once

#include "core/linear_algebra.h"
#include "formats/gltf/file.h"

namespace brazier::gltf {

/// An accessor's numbers, whatever their stored type, with any sparse ones put in.
struct AccessorData {
    std::size_t width = 0;
    std::vector<double> numbers;

    [[nodiscard]] std::size_t size() const { return width == 0 ? 0 : numbers.size() / width; }
    /// Parts past the width are 1.
    [[nodiscard]] vec4 row(std::size_t number) const;
};

/// Empty if `index` is absent. It refuses a type that is not among `types`, and with `whole`, all but whole numbers.
AccessorData read_accessor(File& file, const Node& index, std::initializer_list<std::string_view> types,
                           bool whole = false);

}  // namespace brazier::gltf
