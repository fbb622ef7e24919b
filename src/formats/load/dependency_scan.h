#pragma once

#include <deque>

#include "formats/common/dependencies.h"
#include "formats/common/load_context.h"

namespace brazier {

/// Finds what a load will need, for a host that cannot read a file or decode an image at once, as a browser cannot.
/// The host fetches each file that is listed and hands it to `scan`, which may list more. Then it loads.
///
/// No call throws for a bad file, since the load reports that. No path outside the asset folder is ever listed.
class DependencyScan {
public:
    struct Encoded {
        std::string bytes;
        std::vector<std::uint32_t> attributes;  ///< As in EncodedPart.
    };

    /// It lists `input`, unless that is a built-in. `destination` must outlive it, as must `model_loader` unless it is
    /// null.
    DependencyScan(std::string_view input, FileRole role, const Destination& destination,
                   const ModelLoader* model_loader);

    /// The path of a listed file, counted from 0. Null past the last so far, and for all once a limit is passed. A path
    /// comes more than once if it is read in several ways.
    [[nodiscard]] const std::string* path(std::size_t file) const;

    /// An image that the load will have in memory, and that is therefore not listed.
    void note_given(std::string name) { given_.insert(std::move(name)); }

    /// Takes the content of a listed file. Returns the images and compressed meshes in it that the load will decode.
    std::vector<Encoded> scan(std::size_t file, std::string_view bytes);

    /// Empty, or the limit of a load that these files pass. The load is then sure to fail, so decode nothing.
    [[nodiscard]] const std::string& passed_limit() const { return passed_limit_; }

private:
    struct ListedFile {
        std::string path;
        FileRole role;
        std::vector<EncodedPart> parts;
    };

    Dependencies dependencies_of(const ListedFile& file, std::string_view bytes);
    void follow(const Dependency& dependency, std::string_view document);
    void add_parts(std::string_view bytes, FileRole role, const std::vector<EncodedPart>& parts);
    void add_image(std::string_view bytes);
    void add_mesh(std::string_view bytes, const std::vector<std::uint32_t>& attributes);

    LoadContext context_;
    const ModelLoader* model_loader_;
    std::deque<ListedFile> files_;
    std::set<std::pair<FileRole, std::string>> known_;
    std::set<std::string, std::less<>> given_;
    std::vector<Encoded> encoded_;  ///< Of the file that is being scanned.
    std::string passed_limit_;
};

}  // namespace brazier
