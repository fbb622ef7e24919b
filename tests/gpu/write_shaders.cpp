// Prints each variant of each WGSL file after a form feed and its path, for web/tests/shaders.test.js.
#include <iostream>

#include "shader_variants.h"

int main() {
    for (const brazier::EmbeddedFile& file : brazier::embedded_files()) {
        if (!file.path.ends_with(".wgsl")) continue;
        if (file.path.find("/generated/") != std::string_view::npos) {
            std::cout << '\f' << file.path << '\n' << file.text;
            continue;
        }
        for (const std::string& text : brazier::test::variants_of(file.path))
            std::cout << '\f' << file.path << '\n' << text;
    }
}
