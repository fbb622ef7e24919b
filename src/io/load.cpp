#include "io/load.h"

#include "io/effect_reader.h"
#include "io/files.h"
#include "io/input.h"
#include "io/quarks/import.h"

namespace brazier {
namespace {

CompiledEffect compile_document(const Document& document, ImageCache& images, std::string_view path) {
    EffectModel model = read_effect(document.root(), images);
    if (model.name.empty()) model.name = stem_of(path);
    try {
        CompiledEffect effect = compile(std::move(model));
        effect.info.files = images.files();
        return effect;
    } catch (const FieldError& error) {
        document.root().find(error.pointer()).refuse(error.what());
    }
}

}  // namespace

CompiledEffect load_effect_text(std::string_view text, std::string_view path, const ReadFile& reader) {
    const Document document(text, std::string(path));
    const Node root = document.root();
    ImageCache images(path, reader);
    if (!root.is_object() || !(root["format"] || root["emitters"] || root["object"])) {
        root.refuse(R"(this is neither an effect file, which has "format": ")", kEffectFormat,
                    R"(", nor a three.quarks export, which has "object")");
    }
    if (root["format"] || root["emitters"]) return compile_document(document, images, path);

    QuarksImport import = import_quarks(root, images, Layout::Compact);
    CompiledEffect effect =
        compile_document(Document(import.effect_text, concat(path, ", once imported"), false), images, path);
    effect.info.warnings = std::move(import.warnings);
    return effect;
}

CompiledEffect load_effect(std::string_view input, const ReadFile& reader) {
    const Input read = read_input(input, reader);
    CompiledEffect effect = load_effect_text(read.bytes, input, reader);
    if (!read.built_in) effect.info.files.emplace(effect.info.files.begin(), input);
    return effect;
}

std::string convert_effect(std::string_view input, const ReadFile& read_file) {
    const Input read = read_input(input, read_file);
    static_cast<void>(load_effect_text(read.bytes, input, read_file));
    const Document document(read.bytes, std::string(input));
    if (!document.root()["object"]) document.root().refuse("this is an effect file already");
    ImageCache images(input, read_file);
    return import_quarks(document.root(), images, Layout::Readable).effect_text;
}

EffectInfo check_effect(std::string_view input, const ReadFile& read_file) {
    return load_effect(input, read_file).info;
}

}  // namespace brazier
