#include "formats/common/load_context.h"

#include <algorithm>

#include "io/files/disk.h"
#include "io/files/paths.h"
#include "io/image/image_codecs.h"

namespace brazier {
namespace {

constexpr std::size_t kMaxPathBytes = 4096;
/// A tenth of a second's decoding.
constexpr double kMaxFirstPassTexels = 0x1p23;
/// For asking the system, however small the file.
constexpr double kStepsPerFile = 2000;

}  // namespace

LoadContext::LoadContext(std::string_view input, const Destination& destination, bool is_first_pass)
    : destination_(destination),
      folder_(destination.host.asset_folder.empty() ? folder_of(input) : destination.host.asset_folder),
      is_first_pass_(is_first_pass) {}

void LoadContext::count_file() { budget_.spend(LoadBudget::Of::Steps, kStepsPerFile); }

std::string LoadContext::read(std::string_view path) {
    count_file();
    const auto& read_file = destination_.host.read_file;
    std::optional<std::string> bytes = read_file ? read_file(path) : read_from_disk(path);
    if (!bytes) throw MissingFile(concat(path, ": there is no such file"));
    check_file_size(path, bytes->size());
    budget_.spend(LoadBudget::Of::Bytes, static_cast<double>(bytes->size()));
    return std::move(*bytes);
}

std::string LoadContext::resolve(std::string_view document, std::string_view name) const {
    if (name.empty()) throw MissingFile("the path is empty");
    if (name.size() > kMaxPathBytes) fail(ErrorCode::BadFile, "the path is longer than ", kMaxPathBytes, " bytes");
    if (name.find("://") != std::string_view::npos)
        throw MissingFile(concat(in_quotes(name), " is a web address; save what it names beside the file"));
    if (std::ranges::any_of(name, [](char c) { return static_cast<unsigned char>(c) < 0x20; }))
        fail(ErrorCode::BadFile, "the path ", in_quotes(name), " holds a control character");

    const Host& host = destination_.host;
    const auto holds = [&host](std::string_view folder, std::string_view path) {
        return host.read_file ? lies_within(folder, path) : lies_within_on_disk(folder, path);
    };
    std::string path = path_beside(document, name);
    if (holds(folder_, path)) return path;
    if (name.starts_with('/') && !host.root_folder.empty()) {
        path = path_beside(host.root_folder + (host.root_folder.ends_with('/') ? "" : "/"), concat(".", name));
        if (holds(host.root_folder, path)) return path;
    }
    fail(ErrorCode::BadFile, in_quotes(name), " is outside the asset folder, ", folder_.empty() ? "./" : folder_,
         "; move it there, or name a wider asset folder");
}

void LoadContext::count_texels(std::uint32_t width, std::uint32_t height) {
    budget_.spend(LoadBudget::Of::Texels, static_cast<double>(width) * height);
    only_measures_ = is_first_pass_ && budget_.spent(LoadBudget::Of::Texels) > kMaxFirstPassTexels;
}

void LoadContext::count_image(const Image& measured) { count_texels(measured.width, measured.height); }

void LoadContext::count_use(const SharedImage& image, const ImageUse& use) {
    if (!image) return;
    std::set<ImageUse>& uses = uses_[image];
    if (uses.insert(use).second && uses.size() > 1)
        budget_.spend(LoadBudget::Of::Texels, static_cast<double>(image->width) * image->height);
}

void LoadContext::count_uses(const MaterialData& material) {
    for (const auto& [texture, use] : maps_of(material)) count_use(texture->image, use);
}

Image LoadContext::decode(std::string_view bytes) {
    Image measured = measure_image(bytes);
    count_image(measured);
    if (only_measures_) return measured;
    return decode_image(bytes, destination_.host);
}

SharedImage LoadContext::image_at(const std::string& path) {
    if (const auto known = images_.find(path); known != images_.end()) return known->second;
    const std::string bytes = read(path);
    try {
        auto image = std::make_shared<const Image>(decode(bytes));
        return images_[path] = std::move(image);
    } catch (const Error& error) {
        fail(error.code(), path, ": ", error.what());
    }
}

SharedImage LoadContext::edited(const Image& image, const std::function<void(Image&)>& edit) {
    count_texels(image.width, image.height);
    if (only_measures_ || image.rgba.empty())
        return std::make_shared<const Image>(Image{.width = image.width, .height = image.height, .rgba = {}});
    auto copy = std::make_shared<Image>(image);
    edit(*copy);
    return copy;
}

Model load_model(const ModelLoader& loader, std::string_view path, const Host& host) {
    return LoadContext::run(path, host, [&](LoadContext& context) { return loader.load(path, context); });
}

Image load_image(std::string_view path, const Host& host) {
    return *LoadContext::run(path, host, [path](LoadContext& context) { return context.image_at(std::string(path)); });
}

}  // namespace brazier
