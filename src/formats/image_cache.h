#pragma once

#include <vector>

#include "formats/loading.h"

namespace brazier {

/// The images that one document names, each decoded once.
class ImageCache {
public:
    ImageCache(std::string_view document, Loading& loading) : document_(document), loading_(loading) {}

    /// `url` is a base64 data URL, or a path from the document's folder. Throws BadFile.
    SharedImage get(std::string_view url);
    SharedImage upside_down(const SharedImage& image);

    [[nodiscard]] const std::vector<std::string>& files() const { return files_; }

private:
    std::string document_;
    Loading& loading_;
    std::map<std::string, SharedImage, std::less<>> images_;
    std::map<SharedImage, SharedImage> flipped_;
    std::vector<std::string> files_;
};

}  // namespace brazier
