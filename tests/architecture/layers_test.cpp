// Holds C++ and WGSL to the table in docs/architecture.md. web/tests/layers.test.js does the same for TypeScript.
#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <sstream>

#include "support/support.h"

namespace brazier::test {
namespace {

using Names = std::vector<std::string>;
/// What each file includes. All are paths from src/, or system headers in angle brackets.
using Graph = std::map<std::string, std::set<std::string>>;

/// From the top. A folder may include its own files and those of the rows below, but none of its neighbours in a row.
const std::vector<Names>& layers() {
    static const std::vector<Names> rows = {
        {"c"},
        {"extras"},
        {"stage"},
        {"world"},
        {"render/webgpu"},
        {"render/webgpu/particles", "render/webgpu/scenery", "render/webgpu/post"},
        {"render/webgpu/lighting"},
        {"render/webgpu/stores"},
        {"render/gl"},
        {"render/cpu"},
        {"render/cpu/particles"},
        {"render/cpu/programs"},
        {"render/cpu/graph"},
        {"render"},
        {"gpu"},
        {"shaders/particle", "shaders/material"},
        {"shaders/math"},
        {"runtime"},
        {"runtime/effects", "runtime/scenery"},
        {"runtime/lights"},
        {"runtime/memory"},
        {"formats"},
        {"io"},
        {"effect", "mesh"},
        {"core"},
    };
    return rows;
}

bool is_in(const std::string& path, const std::string& folder) { return path.starts_with(folder + "/"); }

bool is_in_any(const std::string& path, const Names& folders) {
    return std::ranges::any_of(folders, [&](const std::string& folder) { return is_in(path, folder); });
}

/// The innermost folder of the table that holds a file, and its row. The folder is empty if none does.
std::pair<std::string, std::size_t> layer_of(const std::string& path) {
    std::pair<std::string, std::size_t> found;
    for (std::size_t row = 0; row < layers().size(); ++row) {
        for (const std::string& folder : layers()[row]) {
            if (is_in(path, folder) && folder.size() > found.first.size()) found = {folder, row};
        }
    }
    return found;
}

bool may_include(const std::string& file, const std::string& included) {
    if (included == "<webgpu.h>" || included == "<wgpu.h>") return is_in(file, "gpu/native");
    if (included.starts_with('<') || is_in(included, "brazier")) return true;
    // These use a world as a game does.
    if (is_in_any(file, {"c", "extras"}) && is_in_any(included, {"stage", "world", "render", "gpu", "runtime"}))
        return false;
    if (is_in(file, "io")) return is_in_any(included, {"io", "core"});
    const auto [own, own_row] = layer_of(file);
    const auto [other, other_row] = layer_of(included);
    return !own.empty() && !other.empty() && (own == other || other_row > own_row);
}

/// Those that are left when whatever includes nothing is taken away, again and again: each is in a cycle or leads to
/// one.
Names reaching_a_cycle(Graph graph) {
    const auto is_leaf = [&graph](const auto& node) {
        return std::ranges::none_of(node.second, [&graph](const std::string& next) { return graph.contains(next); });
    };
    while (std::erase_if(graph, is_leaf) > 0) {}
    Names left;
    for (const auto& [name, next] : graph) left.push_back(name);
    return left;
}

/// A platform's part of a folder counts as that folder.
std::string folder_of(const std::string& path) {
    return replaced(replaced(std::filesystem::path(path).parent_path().generic_string(), "/native", ""), "/browser",
                    "");
}

Names faults_of(const Graph& files) {
    Names faults;
    Graph folders;
    for (const auto& [file, includes] : files) {
        if (layer_of(file).first.empty()) faults.push_back(concat(file, " is in no layer"));
        for (const std::string& included : includes) {
            if (!may_include(file, included)) faults.push_back(concat(file, " includes ", included));
            if (folder_of(file) != folder_of(included)) folders[folder_of(file)].insert(folder_of(included));
        }
    }
    for (const Graph& graph : {files, folders}) {
        for (const std::string& name : reaching_a_cycle(graph)) faults.push_back(concat(name, " reaches a cycle"));
    }
    return faults;
}

Graph read_includes(const std::filesystem::path& root) {
    const std::set<std::filesystem::path> kinds = {".c", ".cpp", ".h", ".hpp", ".wgsl"};
    Graph graph;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
        if (!kinds.contains(entry.path().extension())) continue;
        auto& includes = graph[entry.path().lexically_relative(root).generic_string()];
        std::istringstream words(read_file(entry.path().string()));
        for (std::string word; words >> word;) {
            if ((word == "#include" || word == "//!include") && words >> word)
                includes.insert(replaced(word, "\"", ""));
        }
    }
    return graph;
}

TEST(Layers, CodeAndShadersIncludeOnlyWhatIsBelowThem) {
    const Graph files = read_includes("src");
    EXPECT_EQ(faults_of(files), Names());
    EXPECT_TRUE(files.at("runtime/runtime.h").contains("runtime/frame.h"));
    EXPECT_GT(std::ranges::count_if(
                  files, [](const auto& file) { return file.first.ends_with(".wgsl") && !file.second.empty(); }),
              30);
}

TEST(Layers, HeadersToolsAndExamplesUseOnlyThePublicApi) {
    const Graph inside = read_includes("src");
    for (const char* root : {"include", "tools", "examples"}) {
        const Graph files = read_includes(root);
        EXPECT_EQ(reaching_a_cycle(files), Names());
        EXPECT_GT(files.size(), 20U);
        for (const auto& [file, includes] : files) {
            for (const std::string& included : includes) {
                const bool is_private = inside.contains(replaced(replaced(included, "<", ""), ">", ""));
                EXPECT_FALSE(is_private || included.find("../") != std::string::npos)
                    << file << " includes " << included;
            }
        }
    }
}

TEST(Layers, EachKindOfFaultIsFound) {
    const std::vector<std::pair<Graph, std::string_view>> planted = {
        {{{"runtime/effects/a.h", {"gpu/device.h"}}}, "includes gpu/device.h"},
        {{{"runtime/effects/a.h", {"runtime/scenery/b.h"}}}, "includes runtime/scenery/b.h"},
        {{{"shaders/math/a.wgsl", {"render/webgpu/post/b.wgsl"}}}, "includes render/webgpu/post/b.wgsl"},
        {{{"render/webgpu/a.cpp", {"<webgpu.h>"}}}, "includes <webgpu.h>"},
        {{{"extras/a.cpp", {"world/b.h"}}}, "includes world/b.h"},
        {{{"io/json/a.h", {"effect/b.h"}}}, "includes effect/b.h"},
        {{{"misc/a.h", {}}}, "is in no layer"},
        {{{"core/a.h", {"core/b.h"}}, {"core/b.h", {"core/a.h"}}}, "core/a.h reaches a cycle"},
        {{{"io/x/a.h", {"io/y/b.h"}}, {"io/y/c.h", {"io/x/d.h"}}}, "io/x reaches a cycle"},
    };
    for (const auto& [graph, fault] : planted) EXPECT_TRUE(mentions(testing::PrintToString(faults_of(graph)), fault));
}

}  // namespace
}  // namespace brazier::test
