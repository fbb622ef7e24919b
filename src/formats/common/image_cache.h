#pragma once

#include <vector>

#include "formats/common/load_context.h"

namespace brazier {

/// The images that one document names, each decoded once.
class ImageCache {
public:
    ImageCache(std::string_view document, LoadContext& context) : document_(document), context_(context) {}

    /// `url` is a base64 data URL, or a path from the document's folder. Throws BadFile.
    SharedImage get(std::string_view url);
    /// Makes `get` give `image` for `url`, with no decoding.
    void put(std::string url, Image image);
    SharedImage upside_down(const SharedImage& image);

    [[nodiscard]] LoadContext& context() { return context_; }
    [[nodiscard]] const std::vector<std::string>& files() const { return files_; }

private:
    std::string document_;
    LoadContext& context_;
    std::map<std::string, SharedImage, std::less<>> images_;
    std::map<SharedImage, SharedImage> flipped_;
    std::vector<std::string> files_;
};

}  // namespace brazier
