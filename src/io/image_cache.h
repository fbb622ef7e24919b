#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "brazier/image.hpp"

namespace brazier {

/// Base64 only. Throws BadFile.
std::string decode_data_url(std::string_view url);

/// The file that a document at `document` means by `url`. Throws BadFile if that is no plain path.
std::string local_path(std::string_view document, std::string_view url);

/// The images that one document names, each decoded once.
class ImageCache {
public:
    ImageCache(std::string_view document, ReadFile reader) : document_(document), reader_(std::move(reader)) {}

    /// `url` is a base64 data URL, or a path from the document's folder. Throws BadFile.
    std::shared_ptr<const Image> get(std::string_view url);

    [[nodiscard]] const std::vector<std::string>& files() const { return files_; }

private:
    std::string document_;
    ReadFile reader_;
    std::map<std::string, std::shared_ptr<const Image>, std::less<>> images_;
    std::vector<std::string> files_;
};

}  // namespace brazier
