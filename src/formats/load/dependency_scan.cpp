#include "formats/load/dependency_scan.h"

#include <utility>

#include "formats/effect/dependencies.h"
#include "formats/load/input.h"
#include "formats/quarks/dependencies.h"
#include "formats/scene/dependencies.h"
#include "io/files/data_url.h"
#include "io/files/disk.h"
#include "io/image/image_codecs.h"
#include "io/json/json.h"

namespace brazier {
namespace {

/// Runs `step`, and returns false if it finds a fault in a file. The load will meet the same one, and say where it is.
template <class Step>
bool attempt(const Step& step) {
    try {
        step();
        return true;
    } catch (const Error&) {
        return false;
    }
}

}  // namespace

DependencyScan::DependencyScan(std::string_view input, FileRole role, const Destination& destination,
                               const ModelLoader* model_loader)
    : context_(input, destination), model_loader_(model_loader) {
    // No built-in needs a file or an image.
    if (role == FileRole::ModelFile || role == FileRole::ImageFile || !is_builtin_name(input))
        files_.push_back({.path = std::string(input), .role = role, .parts = {}});
}

const std::string* DependencyScan::path(std::size_t file) const {
    return passed_limit_.empty() && file < files_.size() ? &files_[file].path : nullptr;
}

std::vector<DependencyScan::Encoded> DependencyScan::scan(std::size_t file, std::string_view bytes) {
    if (!passed_limit_.empty()) return {};
    const ListedFile& listed = files_.at(file);
    attempt([&] {
        context_.budget().spend(LoadBudget::Of::Bytes, static_cast<double>(bytes.size()));
        check_file_size(listed.path, bytes.size());
        add_parts(bytes, listed.role, listed.parts);
        const Dependencies dependencies = dependencies_of(listed, bytes);
        add_parts(bytes, FileRole::Data, dependencies.own_parts);
        std::set<std::pair<FileRole, std::string_view>> followed;
        for (const Dependency& dependency : dependencies.named) {
            if (!context_.budget().cause().empty()) break;
            if (!dependency.parts.empty() || followed.emplace(dependency.role, dependency.name).second)
                attempt([&] { follow(dependency, listed.path); });
        }
    });
    if (passed_limit_.empty()) passed_limit_ = context_.budget().cause();
    return std::exchange(encoded_, {});
}

Dependencies DependencyScan::dependencies_of(const ListedFile& file, std::string_view bytes) {
    if (file.role == FileRole::ImageFile || file.role == FileRole::Data) return {};
    if (file.role == FileRole::ModelFile ||
        (file.role == FileRole::SceneFile && kind_of_bytes(bytes, file.path, context_) == InputKind::ModelFile))
        return model_loader_ != nullptr ? model_loader_->dependencies(bytes, file.path, context_) : Dependencies{};

    const Document document(bytes, file.path, context_.budget());
    const JsonValue& root = document.unchecked_root();
    if (file.role == FileRole::SceneFile) return scene::dependencies_of(root);
    return is_quarks_export(root) ? quarks::dependencies_of(root) : effect_dependencies(root);
}

void DependencyScan::follow(const Dependency& dependency, std::string_view document) {
    const auto& [role, name, parts] = dependency;
    if (role == FileRole::EffectFile ? is_builtin_name(name) : given_.contains(name)) return;
    if ((role == FileRole::ImageFile || role == FileRole::Data) && name.starts_with("data:")) {
        add_parts(decode_data_url(name), role, parts);
        return;
    }
    std::string path = context_.resolve(document, name);
    if (parts.empty() && !known_.emplace(role, path).second) return;
    context_.count_file();
    files_.push_back({.path = std::move(path), .role = role, .parts = parts});
}

void DependencyScan::add_parts(std::string_view bytes, FileRole role, const std::vector<EncodedPart>& parts) {
    if (role == FileRole::ImageFile) add_image(bytes);
    for (const auto& [offset, length, attributes] : parts) {
        if (offset + length > bytes.size()) continue;
        context_.budget().spend(LoadBudget::Of::Bytes, static_cast<double>(length));
        if (attributes.empty()) {
            add_image(bytes.substr(offset, length));
        } else {
            add_mesh(bytes.substr(offset, length), attributes);
        }
    }
}

void DependencyScan::add_image(std::string_view bytes) {
    Image measured;
    if (!passed_limit_.empty() || !attempt([&] { measured = measure_image(bytes); })) return;
    try {
        context_.count_image(measured);
        encoded_.push_back({.bytes = std::string(bytes), .attributes = {}});
    } catch (const Error& error) {
        passed_limit_ = error.what();
    }
}

void DependencyScan::add_mesh(std::string_view bytes, const std::vector<std::uint32_t>& attributes) {
    attempt([&] {
        context_.budget().spend(LoadBudget::Of::Triangles, model_loader_->measure_mesh(bytes));
        encoded_.push_back({.bytes = std::string(bytes), .attributes = attributes});
    });
}

}  // namespace brazier
