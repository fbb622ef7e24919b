#include "formats/load.h"

#include "formats/effect/effect_reader.h"
#include "formats/input.h"
#include "formats/quarks/import.h"
#include "io/files/paths.h"

namespace brazier {
namespace {

CompiledEffect compile_document(const Document& document, ImageCache& images, std::string_view path, Loading& loading) {
    const Node root = document.root();
    EffectModel model = read_effect(root, images);
    if (model.name.empty()) model.name = stem_of(path);
    try {
        CompiledEffect effect = compile(std::move(model), loading.load_budget());
        effect.info.files = images.files();
        return effect;
    } catch (const FieldError& error) {
        root.find(error.pointer()).refuse(error.what());
    }
}

/// Refuses what is neither that nor an effect file.
bool is_quarks_export(const Node& root) {
    if (root.is_object() && (root["format"] || root["emitters"])) return false;
    if (root.is_object() && root["object"]) return true;
    root.refuse(R"(this is neither an effect file, which has "format": ")", kEffectFormat,
                R"(", nor a three.quarks export, which has "object")");
}

CompiledEffect compile_import(const QuarksImport& import, ImageCache& images, std::string_view path, Loading& loading) {
    const Document imported(import.effect_text, concat(path, ", once imported"), loading.load_budget(), false);
    CompiledEffect effect = compile_document(imported, images, path, loading);
    effect.info.warnings = import.warnings;
    return effect;
}

CompiledEffect compile_text(std::string_view text, std::string_view path, Loading& loading) {
    Document document(text, std::string(path), loading.load_budget());
    ImageCache images(path, loading);
    if (!is_quarks_export(document.root())) return compile_document(document, images, path, loading);
    return compile_import(import_quarks(document, images, Layout::Compact), images, path, loading);
}

CompiledEffect compile_input(const Input& input, std::string_view path, Loading& loading) {
    CompiledEffect effect = compile_text(input.bytes, path, loading);
    if (!input.built_in) effect.info.files.emplace(effect.info.files.begin(), path);
    return effect;
}

}  // namespace

CompiledEffect load_effect_text(std::string_view text, std::string_view path, const Destination& destination) {
    return Loading::run(path, destination, [&](Loading& loading) { return compile_text(text, path, loading); });
}

CompiledEffect load_effect(std::string_view input, const Destination& destination) {
    return Loading::run(input, destination,
                        [&](Loading& loading) { return compile_input(read_input(input, loading), input, loading); });
}

CompiledEffect load_named_effect(std::string_view name, std::string_view document, Loading& loading) {
    if (is_bare(name)) return compile_input(read_input(name, loading), name, loading);
    const std::string path = loading.resolve(document, name);
    return compile_input({.bytes = loading.read(path)}, path, loading);
}

std::string convert_effect(std::string_view input, const Host& host) {
    return Loading::run(input, host, [input](Loading& loading) {
        Document document(read_input(input, loading).bytes, std::string(input), loading.load_budget());
        if (!is_quarks_export(document.root())) document.root().refuse("this is an effect file already");
        ImageCache images(input, loading);
        QuarksImport import = import_quarks(document, images, Layout::Readable);
        static_cast<void>(compile_import(import, images, input, loading));  // What is written must load.
        return std::move(import.effect_text);
    });
}

EffectInfo check_effect(std::string_view input, const Host& host) { return load_effect(input, host).info; }

}  // namespace brazier
