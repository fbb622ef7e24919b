// What a document needs before it can be loaded. Each format lists this without reading the rest of the document, and
// passes over whatever is wrong, since the load that follows reports that.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "io/json/json_parser.h"

namespace brazier {

/// What a file is read as.
enum class FileRole : std::uint8_t {
    EffectFile,  ///< An effect file or a three.quarks export.
    SceneFile,   ///< A scene file or a model.
    ModelFile,
    ImageFile,
    Data,  ///< Bytes that name no other file, such as a glTF buffer.
};

/// An image or a compressed mesh that lies within a file.
struct EncodedPart {
    std::size_t offset = 0, length = 0;
    /// For a mesh, two numbers for each attribute: its id there, and glTF's number for its type. An image has none.
    std::vector<std::uint32_t> attributes{};
};

struct Dependency {
    FileRole role = FileRole::Data;
    std::string name;  ///< A path from the document's folder, a data URL, or a built-in's name.
    std::vector<EncodedPart> parts{};
};

/// It must list every image and mesh that a load decodes and no other, because they are counted against the load's
/// limits.
class Dependencies {
public:
    enum class Spelling : std::uint8_t { Plain, PercentEncoded };

    /// Passes over a `name` that is not text, or that has been added before.
    void add(FileRole role, const JsonValue& name, Spelling spelling = Spelling::Plain,
             std::vector<EncodedPart> parts = {});

    std::vector<Dependency> named;
    std::vector<EncodedPart> own_parts;  ///< Those that lie within the document's own file.

private:
    std::set<const JsonValue*> added_;
};

}  // namespace brazier
