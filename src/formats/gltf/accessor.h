#pragma once

#include "core/linear_algebra.h"
#include "formats/gltf/component_type.h"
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

ComponentType read_component_type(const Node& component);

/// What an accessor must hold.
struct AccessorKind {
    std::initializer_list<std::string_view> types;
    bool whole = false;  ///< Only whole numbers.
};

/// Empty if `index` is absent. Given `decoded`, it takes those for its stored numbers, however many they are.
AccessorData read_accessor(File& file, const Node& index, const AccessorKind& kind,
                           const std::vector<double>* decoded = nullptr);

/// Zero if `index` is absent.
double count_rows(File& file, const Node& index);

}  // namespace brazier::gltf
