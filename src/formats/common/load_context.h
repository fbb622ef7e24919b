#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>

#include "brazier/error.hpp"
#include "brazier/image.hpp"
#include "brazier/model.hpp"
#include "brazier/world.hpp"
#include "core/image_use.h"
#include "core/load_budget.h"

namespace brazier {

class Dependencies;

using SharedImage = std::shared_ptr<const Image>;

/// With no dot or slash. It is never taken for a file, so that a new built-in can hide none.
inline bool is_builtin_name(std::string_view name) { return name.find_first_of("./\\") == std::string_view::npos; }

/// The host that a load reads through, and how much its device can hold.
struct Destination {
    /// A host alone will do where there is no device.
    Destination(const Host& owner, std::uint32_t instances = UINT32_MAX) : host(owner), max_instances(instances) {}
    explicit Destination(const World& world) : Destination(world.host(), world.limits().instances) {}

    const Host& host;
    std::uint32_t max_instances;
};

/// A file that is named and is not there, which some readers can do without.
struct MissingFile : Error {
    explicit MissingFile(const std::string& message) : Error(ErrorCode::BadFile, message) {}
};

/// One load: the file that the host named, and all that it names in turn. Its calls throw BadFile.
class LoadContext {
public:
    LoadContext(std::string_view input, const Destination& destination, bool is_first_pass = false);

    /// Returns what `read` makes of a LoadContext. Decoding is slow, so past a few images it only measures them. If no
    /// limit is passed by the end, `read` runs again with them all.
    template <class Read>
    static auto run(std::string_view input, const Destination& destination, const Read& read) {
        {
            LoadContext first_pass(input, destination, true);
            auto result = read(first_pass);
            if (!first_pass.only_measures_) return result;
        }
        LoadContext second_pass(input, destination);
        return read(second_pass);
    }

    [[nodiscard]] LoadBudget& budget() { return budget_; }
    [[nodiscard]] const Destination& destination() const { return destination_; }

    /// The path is the host's own, or comes from `resolve`.
    [[nodiscard]] std::string read(std::string_view path);
    /// The file that a document at `document` means by `name`, if that is a plain path within the asset folder, or one
    /// from the root folder.
    [[nodiscard]] std::string resolve(std::string_view document, std::string_view name) const;

    // These count against the load's limits. `read` and `decode` call them.
    void count_file();
    void count_image(const Image& measured);
    /// Each use of an image after its first takes another copy in the atlas.
    void count_use(const SharedImage& image, const ImageUse& use);
    void count_uses(const MaterialData& material);

    // While it only measures, an image has its size and no pixels.
    [[nodiscard]] Image decode(std::string_view bytes);
    /// Each path is read once.
    [[nodiscard]] SharedImage image_at(const std::string& path);
    /// A copy that `edit` has changed.
    [[nodiscard]] SharedImage edited(const Image& image, const std::function<void(Image&)>& edit);

private:
    void count_texels(std::uint32_t width, std::uint32_t height);

    const Destination& destination_;
    std::string folder_;
    LoadBudget budget_;
    std::map<std::string, SharedImage> images_;
    std::map<SharedImage, std::set<ImageUse>> uses_;
    bool is_first_pass_, only_measures_ = false;
};

/// A model format, which lies in a library of its own.
struct ModelLoader {
    Model (*load)(std::string_view path, LoadContext& context);
    Dependencies (*dependencies)(std::string_view bytes, std::string_view path, LoadContext& context);
    /// The triangles or vertices that a compressed mesh claims to have. Throws BadFile with the cause alone.
    double (*measure_mesh)(std::string_view bytes);
};

Model load_model(const ModelLoader& loader, std::string_view path, const Host& host);

}  // namespace brazier
