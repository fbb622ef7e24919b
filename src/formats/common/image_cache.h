#pragma once

#include <vector>

#include "formats/common/load_context.h"

namespace brazier {

/// The images that one document names, each decoded once.
class ImageCache {
public:
    /// `given` must outlive it.
    ImageCache(std::string_view document, LoadContext& context, std::span<const NamedImage> given = {})
        : document_(document), context_(context), given_(given) {}

    [[nodiscard]] bool is_given(std::string_view name) const;

    /// `url` is a given image's name, a base64 data URL, or a path from the document's folder. Throws BadFile.
    SharedImage get(std::string_view url);
    /// Makes `get` give `image` for `url`, with no decoding.
    void put(std::string url, Image image);
    SharedImage upside_down(const SharedImage& image);

    [[nodiscard]] LoadContext& context() { return context_; }
    [[nodiscard]] const std::string& document() const { return document_; }
    /// For a file that the document names, but that is none of its images.
    void note_file(std::string path) { files_.push_back(std::move(path)); }
    [[nodiscard]] const std::vector<std::string>& files() const { return files_; }

private:
    SharedImage take(const NamedImage& given);

    std::string document_;
    LoadContext& context_;
    std::span<const NamedImage> given_;
    std::map<std::string, SharedImage, std::less<>> images_;
    std::map<SharedImage, SharedImage> flipped_;
    std::vector<std::string> files_;
};

}  // namespace brazier
