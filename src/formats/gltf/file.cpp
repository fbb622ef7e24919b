#include "formats/gltf/file.h"

#include <algorithm>
#include <cstring>

#include "io/files/data_url.h"
#include "io/files/paths.h"

namespace brazier::gltf {

Chunks chunks_of(std::string_view bytes, std::string_view path) {
    constexpr std::size_t kFileHeader = 12;
    constexpr std::size_t kChunkHeader = 8;
    if (!bytes.starts_with("glTF")) return {.json = bytes};
    std::string_view rest = bytes.substr(std::min(kFileHeader, bytes.size()));
    const auto take_chunk = [&] {
        std::uint32_t length = 0;
        if (rest.size() >= kChunkHeader) std::memcpy(&length, rest.data(), sizeof length);
        if (rest.size() < kChunkHeader + std::uint64_t{length})
            fail(ErrorCode::BadFile, path, ": the file is cut short");
        const std::string_view chunk = rest.substr(kChunkHeader, length);
        rest.remove_prefix(kChunkHeader + length);
        return chunk;
    };
    Chunks chunks{.json = take_chunk()};
    if (!rest.empty()) chunks.binary = take_chunk();
    return chunks;
}

File::File(std::string_view path, LoadContext& context, std::vector<std::string>& files)
    : context_(context),
      path_(path),
      bytes_(context.read(path)),
      chunks_(chunks_of(bytes_, path)),
      document_(chunks_.json, path_, context.budget(), !bytes_.starts_with("glTF")),
      files_(files) {
    files.push_back(path_);
    document_.detect_typos();
}

const Node& File::item(std::string_view list, const Node& index) {
    const auto [known, is_new] = lists_.try_emplace(list);
    if (is_new) known->second = root()[list].list_or_none();
    if (known->second.empty()) index.refuse("the file has no \"", list, "\"");
    return known->second[static_cast<std::size_t>(index.integer(0, static_cast<int>(known->second.size()) - 1))];
}

std::string File::fetch(const Node& uri) {
    const std::string_view text = uri.text();
    return with_errors_at(uri, [&] {
        if (text.starts_with("data:")) return decode_data_url(text);
        files_.push_back(context_.resolve(path_, unescaped(text)));
        return context_.read(files_.back());
    });
}

std::string_view File::view_bytes(const Node& index) {
    const Node& view = item("bufferViews", index);
    const Node& buffer = item("buffers", view["buffer"]);
    if (!buffer["uri"] && !chunks_.binary) buffer.refuse("it has no uri, and the file has no binary chunk");
    if (buffer["uri"] && !buffers_.contains(buffer.path())) buffers_.emplace(buffer.path(), fetch(buffer["uri"]));
    const std::string_view bytes = buffer["uri"] ? buffers_[buffer.path()] : chunks_.binary.value_or("");
    const auto offset = static_cast<std::size_t>(view["byteOffset"] ? view["byteOffset"].integer(0, kMaxBytes) : 0);
    const auto length = static_cast<std::size_t>(view["byteLength"].integer(0, kMaxBytes));
    if (offset + length > bytes.size())
        view.refuse("it ends at byte ", offset + length, ", but its buffer has ", bytes.size());
    return bytes.substr(offset, length);
}

}  // namespace brazier::gltf
