#include "io/load.h"

#include "core/embedded.h"
#include "io/effect_reader.h"
#include "io/files.h"
#include "io/quarks/import.h"

namespace brazier {
namespace {

constexpr std::string_view kLibrary = "library/";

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

CompiledEffect load_effect_text(std::string_view text, std::string_view path) {
    const Document document(text, std::string(path));
    const Node root = document.root();
    ImageCache images(path);
    if (!root.is_object() || !(root["format"] || root["emitters"] || root["object"])) {
        root.refuse(R"(this is neither an effect file, which has "format": ")", kEffectFormat,
                    R"(", nor a three.quarks export, which has "object")");
    }
    if (root["format"] || root["emitters"]) return compile_document(document, images, path);

    QuarksImport import = import_quarks(root, images);
    CompiledEffect effect =
        compile_document(Document(import.effect_text, concat(path, ", once imported"), false), images, path);
    effect.info.warnings = std::move(import.warnings);
    return effect;
}

CompiledEffect load_effect(std::string_view input) {
    if (const auto builtin = find_embedded(concat(kLibrary, input, ".json"))) return load_effect_text(*builtin, input);
    if (input.find_first_of("./\\") == std::string_view::npos && !file_exists(input)) {
        const std::vector<std::string> names = builtin_effects();
        fail(ErrorCode::BadFile, "there is no file or built-in effect ", in_quotes(input), "; ",
             suggest(input, std::vector<std::string_view>(names.begin(), names.end())));
    }
    CompiledEffect effect = load_effect_text(read_file(input), input);
    effect.info.files.emplace(effect.info.files.begin(), input);
    return effect;
}

EffectInfo check_effect(std::string_view input) { return load_effect(input).info; }

std::vector<std::string> builtin_effects() {
    std::vector<std::string> names;
    for (const EmbeddedFile& file : embedded_files()) {
        if (file.path.starts_with(kLibrary)) names.push_back(stem_of(file.path));
    }
    std::ranges::sort(names);
    return names;
}

}  // namespace brazier
