#include "io/gltf/importer.h"

#include <assimp/BaseImporter.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/importerdesc.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <charconv>
#include <map>

#include "core/text.h"
#include "io/files.h"

namespace brazier::gltf {
namespace {

/// Gives assimp the model under a name with the extension that its content deserves, and the files beside it.
class Folder final : public Assimp::IOSystem {
public:
    Folder(std::string_view path, const std::string& alias, std::string bytes, std::vector<std::string>& files)
        : path_(path), files_(files) {
        contents_[alias] = std::move(bytes);
    }

    bool Exists(const char* name) const override { return contents_.contains(name); }
    [[nodiscard]] char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        try {
            if (!contents_.contains(name)) {
                files_.push_back(path_beside(path_, unescaped(name)));
                contents_[name] = read_file(files_.back());
            }
        } catch (const Error& error) {
            failure = error.what();
            return nullptr;
        }
        const std::string& bytes = contents_[name];
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    }

    std::string failure;

private:
    std::string_view path_;
    std::vector<std::string>& files_;
    std::map<std::string, std::string> contents_;
};

}  // namespace

std::string unescaped(std::string_view uri) {
    std::string text;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        unsigned char byte = 0;
        const bool escape = uri[at] == '%' && at + 2 < uri.size() &&
                            std::from_chars(&uri[at + 1], &uri[at + 1] + 2, byte, 16).ptr == &uri[at + 1] + 2;
        text += escape ? static_cast<char>(byte) : uri[at];
        at += escape ? 2 : 0;
    }
    return text;
}

std::shared_ptr<const aiScene> import_scene(std::string_view path, std::string bytes, std::vector<std::string>& files) {
    const auto importer = std::make_shared<Assimp::Importer>();
    for (std::size_t number = importer->GetImporterCount(); number-- > 0;) {
        if (std::string_view(importer->GetImporterInfo(number)->mName).starts_with("glTF2")) continue;
        const std::unique_ptr<Assimp::BaseImporter> other(importer->GetImporter(number));
        importer->UnregisterLoader(other.get());
    }
    const std::string alias = bytes.starts_with("glTF") ? "<model>.glb" : "<model>.gltf";
    Folder folder(path, alias, std::move(bytes), files);
    importer->SetIOHandler(&folder);
    const aiScene* scene = importer->ReadFile(alias, 0);
    importer->SetIOHandler(nullptr);  // Takes it back.
    if (scene != nullptr) return {importer, scene};

    std::string cause = folder.failure.empty() ? importer->GetErrorString() : folder.failure;
    std::ranges::replace_if(cause, [](char c) { return static_cast<unsigned char>(c) < 0x20; }, ' ');
    if (cause.ends_with("has no faces")) cause += " whose indices are all of vertices that it has";
    fail(ErrorCode::BadFile, path, ": ", cause.substr(0, 400));
}

}  // namespace brazier::gltf
