#include "formats/gltf/file.h"

#include <algorithm>
#include <cstring>

#include "formats/gltf/decoders.h"
#include "formats/gltf/extensions.h"
#include "formats/gltf/meshopt_view.h"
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

File::File(std::string_view path, LoadContext& context, Model& model)
    : context_(context),
      path_(path),
      bytes_(context.read(path)),
      chunks_(chunks_of(bytes_, path)),
      document_(chunks_.json, path_, context.budget(), !bytes_.starts_with("glTF")),
      model_(model) {
    model.files.push_back(path_);
    document_.detect_typos();
    for (const Node& buffer : list("buffers")) {
        if (binary_buffer_ == nullptr && buffer.is_object() && !buffer["uri"]) binary_buffer_ = &buffer;
    }
}

const std::vector<Node>& File::list(std::string_view name) {
    const auto [known, is_new] = lists_.try_emplace(name);
    if (is_new) known->second = root()[name].list_or_none();
    return known->second;
}

const Node& File::item(std::string_view list, const Node& index) {
    const std::vector<Node>& items = this->list(list);
    if (items.empty()) index.refuse("the file has no \"", list, "\"");
    return items[static_cast<std::size_t>(index.integer(0, static_cast<int>(items.size()) - 1))];
}

std::string File::fetch(const Node& uri) {
    const std::string_view text = uri.text();
    return with_errors_at(uri, [&] {
        if (text.starts_with("data:")) return decode_data_url(text);
        model_.files.push_back(context_.resolve(path_, unescaped(text)));
        return context_.read(model_.files.back());
    });
}

std::string_view File::view_bytes(const Node& index) {
    const Node& view = item("bufferViews", index);
    const Node compressed = view["extensions"][meshopt_name(view)];
    if (compressed && has_decoder(Compression::Meshopt)) {
        if (!decoded_views_.contains(&view))
            decoded_views_.emplace(&view, decode_meshopt_view(compressed, stored_bytes(compressed)));
        return decoded_views_[&view];
    }
    if (compressed && (requires_extension(meshopt_name(view)) || !item("buffers", view["buffer"])["uri"]))
        refuse_undecodable(view, meshopt_name(view));
    return stored_bytes(view);
}

std::string_view File::stored_bytes(const Node& view) {
    const Node& buffer = item("buffers", view["buffer"]);
    if (buffer["uri"]) {
        if (!buffers_.contains(&buffer)) buffers_.emplace(&buffer, fetch(buffer["uri"]));
    } else if (!chunks_.binary) {
        buffer.refuse("it has no uri, and the file has no binary chunk");
    } else if (&buffer != binary_buffer_) {
        buffer.refuse("it has no uri, and an earlier buffer is the file's binary chunk");
    }
    const std::string_view bytes = buffer["uri"] ? buffers_[&buffer] : chunks_.binary.value_or("");
    const auto offset = static_cast<std::size_t>(view["byteOffset"] ? view["byteOffset"].integer(0, kMaxBytes) : 0);
    const auto length = static_cast<std::size_t>(view["byteLength"].integer(0, kMaxBytes));
    if (offset + length > bytes.size())
        view.refuse("it ends at byte ", offset + length, ", but its buffer has ", bytes.size());
    return bytes.substr(offset, length);
}

bool File::requires_extension(std::string_view name) const {
    const std::vector<Node> required = root()["extensionsRequired"].list_or_none(kMaxExtensions);
    return std::ranges::find(required, name, &Node::text) != required.end();
}

void File::warn(std::string warning) {
    if (warned_.insert(warning).second) model_.warnings.push_back(std::move(warning));
}

std::string read_name(const Node& named) {
    constexpr double kBytesPerStep = 30;
    const std::string_view name = named["name"].text_or("");
    named.spend(LoadBudget::Of::Steps, static_cast<double>(name.size()) / kBytesPerStep);
    return std::string(name);
}

void refuse_undecodable(const Node& holder, std::string_view extension) {
    holder.refuse("it is compressed with ", in_quotes(extension), ", for which there is no decoder; ",
                  is_known_extension(extension) ? concat(how_to_get_a_decoder(), ", or ") : "",
                  "export the model without it");
}

}  // namespace brazier::gltf
