#include "io/load.h"

#include "io/effect_reader.h"
#include "io/input.h"
#include "io/paths.h"
#include "io/quarks/import.h"

namespace brazier {
namespace {

CompiledEffect compile_document(const Document& document, ImageCache& images, std::string_view path, Loading& loading) {
    const Node root = document.root();
    EffectModel model = read_effect(root, images);
    if (model.name.empty()) model.name = stem_of(path);
    try {
        CompiledEffect effect = compile(std::move(model), loading.allowance());
        effect.info.files = images.files();
        return effect;
    } catch (const FieldError& error) {
        root.find(error.pointer()).refuse(error.what());
    }
}

CompiledEffect compile_text(std::string_view text, std::string_view path, Loading& loading) {
    const Document document(text, std::string(path), loading.allowance());
    const Node root = document.root();
    ImageCache images(path, loading);
    if (!root.is_object() || !(root["format"] || root["emitters"] || root["object"])) {
        root.refuse(R"(this is neither an effect file, which has "format": ")", kEffectFormat,
                    R"(", nor a three.quarks export, which has "object")");
    }
    if (root["format"] || root["emitters"]) return compile_document(document, images, path, loading);

    QuarksImport import = import_quarks(root, images, Layout::Compact);
    const Document imported(import.effect_text, concat(path, ", once imported"), loading.allowance(), false);
    CompiledEffect effect = compile_document(imported, images, path, loading);
    effect.info.warnings = std::move(import.warnings);
    return effect;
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
    static_cast<void>(load_effect(input, host));
    return Loading::run(input, host, [input](Loading& loading) {
        const Document document(read_input(input, loading).bytes, std::string(input), loading.allowance());
        if (!document.root()["object"]) document.root().refuse("this is an effect file already");
        ImageCache images(input, loading);
        return import_quarks(document.root(), images, Layout::Readable).effect_text;
    });
}

EffectInfo check_effect(std::string_view input, const Host& host) { return load_effect(input, host).info; }

}  // namespace brazier
