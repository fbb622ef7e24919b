#include "formats/load/load.h"

#include "formats/effect/effect_reader.h"
#include "formats/effect/mistakes.h"
#include "formats/load/input.h"
#include "formats/quarks/import.h"
#include "formats/scene/model_scene.h"
#include "formats/scene/scene_reader.h"
#include "io/files/paths.h"

namespace brazier {
namespace {

CompiledEffect compile_document(const Document& document, ImageCache& images, std::string_view path,
                                LoadContext& context) {
    const Node root = document.root();
    EffectModel model = read_effect(root, images);
    if (model.name.empty()) model.name = stem_of(path);
    std::vector<std::optional<std::size_t>> included_by;
    included_by.reserve(model.emitters.size());
    for (const Emitter& emitter : model.emitters) included_by.push_back(emitter.included_by);
    try {
        CompiledEffect effect = compile(std::move(model), context.budget());
        effect.info.files = images.files();
        return effect;
    } catch (const FieldError& error) {
        refuse_field(root, included_by, error);
    }
}

/// Whether it is a three.quarks export. It refuses what is neither that nor an effect file.
bool needs_import(const Document& document) {
    const JsonValue& root = document.unchecked_root();
    if (is_quarks_export(root)) return true;
    if (root["format"] || root["emitters"]) return false;
    document.root().refuse(R"(this is neither an effect file, which has "format": ")", kEffectFormat,
                           R"(", nor a three.quarks export, which has "object")");
}

CompiledEffect compile_import(const QuarksImport& import, ImageCache& images, std::string_view path,
                              LoadContext& context) {
    const Document imported(import.effect_text, concat(path, ", once imported"), context.budget(), false);
    CompiledEffect effect = compile_document(imported, images, path, context);
    effect.info.warnings = import.warnings;
    return effect;
}

CompiledEffect compile_text(std::string_view text, std::string_view path, LoadContext& context,
                            std::span<const NamedImage> given = {}) {
    Document document(text, std::string(path), context.budget());
    ImageCache images(path, context, given);
    if (needs_import(document))
        return compile_import(import_quarks(document, images, Layout::Compact), images, path, context);
    const auto read = [&] { return compile_document(document, images, path, context); };
    try {
        return read();
    } catch (const Error& first) {
        refuse_with_other_mistakes(first, document, read);
    }
}

CompiledEffect compile_input(const Input& input, std::string_view path, LoadContext& context,
                             std::span<const NamedImage> given = {}) {
    CompiledEffect effect = compile_text(input.bytes, path, context, given);
    if (!input.built_in) effect.info.files.emplace(effect.info.files.begin(), path);
    return effect;
}

/// The effect that the document at `document` names: a built-in, or a file beside it.
CompiledEffect load_named_effect(std::string_view name, std::string_view document, LoadContext& context) {
    if (is_builtin_name(name)) return compile_input(read_input(name, context), name, context);
    const std::string path = context.resolve(document, name);
    return compile_input({.bytes = context.read(path)}, path, context);
}

SceneModel read_any_scene(std::string_view input, const SceneOptions& options, LoadContext& context) {
    if (const Input read = read_input(input, context);
        kind_of_bytes(read.bytes, input, context) != InputKind::ModelFile) {
        const Document document(read.bytes, std::string(input), context.budget());
        SceneModel model = scene::read_scene(document.root(), input, options, load_named_effect, context);
        if (!read.built_in) model.info.files.emplace(model.info.files.begin(), input);
        return model;
    }
    return scene::scene_of_model(input, options, context);
}

/// Before equal vertices are merged.
std::uint64_t bytes_on_gpu(const Geometry& geometry) {
    constexpr std::uint64_t kVertexBytes = 32;
    constexpr std::uint64_t kIndexBytes = 4;
    const std::size_t indices = geometry.indices.empty() ? geometry.positions.size() : geometry.indices.size();
    return (kVertexBytes * geometry.positions.size()) + (kIndexBytes * indices);
}

/// These are no refusals, since a device with larger buffers loads such a scene.
void warn_of_default_limits(SceneModel& model) {
    constexpr std::uint64_t kBufferBytes = 128U << 20U;
    constexpr std::uint64_t kInstanceBytes = 48;
    constexpr std::string_view kDevice = "a device with WebGPU's default limits, as a browser may have, holds ";
    SceneInfo& info = model.info;
    if (const std::uint64_t most = kBufferBytes / kInstanceBytes; info.instances > most)
        info.warnings.push_back(concat("it has ", info.instances, " instances and tiles, and ", kDevice, most));

    std::uint64_t bytes = 0;
    for (const SceneMesh& mesh : model.meshes) {
        bytes += bytes_on_gpu(mesh.geometry);
        for (const auto& [level, below_pixels] : mesh.levels) bytes += bytes_on_gpu(level);
        if (const std::optional<Model>& file = mesh.model) {
            for (const Model::Part& part : file.value().parts) bytes += bytes_on_gpu(part.geometry);
        }
    }
    if (bytes > kBufferBytes)
        info.warnings.push_back(
            concat("its meshes take about ", bytes >> 20U, " MiB, and ", kDevice, kBufferBytes >> 20U, " MiB"));
}

}  // namespace

CompiledEffect load_effect_text(std::string_view text, std::string_view path, const Destination& destination) {
    return LoadContext::run(path, destination, [&](LoadContext& context) { return compile_text(text, path, context); });
}

CompiledEffect load_effect(std::string_view input, const Destination& destination) {
    return load_effect(EffectSource{.path = input}, destination);
}

CompiledEffect load_effect(const EffectSource& source, const Destination& destination) {
    return LoadContext::run(source.path, destination, [&](LoadContext& context) {
        if (!source.text.empty()) return compile_text(source.text, source.path, context, source.images);
        return compile_input(read_input(source.path, context), source.path, context, source.images);
    });
}

std::string convert_effect(std::string_view input, const Host& host) {
    return LoadContext::run(input, host, [input](LoadContext& context) {
        Document document(read_input(input, context).bytes, std::string(input), context.budget());
        if (!needs_import(document)) document.root().refuse("this is an effect file already");
        ImageCache images(input, context);
        QuarksImport import = import_quarks(document, images, Layout::Readable);
        static_cast<void>(compile_import(import, images, input, context));  // What is written must load.
        return std::move(import.effect_text);
    });
}

EffectInfo check_effect(std::string_view input, const Host& host) { return load_effect(input, host).info; }

EffectInfo check_effect(const EffectSource& source, const Host& host) { return load_effect(source, host).info; }

InputKind kind_of(std::string_view input, const Host& host) {
    return LoadContext::run(input, host, [input](LoadContext& context) {
        return kind_of_bytes(read_input(input, context).bytes, input, context);
    });
}

SceneModel load_scene(std::string_view input, const SceneOptions& options, const Destination& destination) {
    return LoadContext::run(input, destination,
                            [&](LoadContext& context) { return read_any_scene(input, options, context); });
}

SceneInfo check_scene(std::string_view input, const SceneOptions& options, const Host& host) {
    SceneModel model = load_scene(input, options, host);
    warn_of_default_limits(model);
    return std::move(model.info);
}

}  // namespace brazier
