#include <filesystem>
#include <map>

#include "support/support.h"

namespace brazier::test {
namespace {

TEST(Folders, IncludeOnlyThoseBelowThem) {
    const std::map<std::string, int> heights = {
        {"core", 0}, {"gpu", 1},     {"effect", 1}, {"mesh", 1},  {"lighting", 2}, {"particles", 3}, {"scenery", 3},
        {"io", 4},   {"formats", 5}, {"world", 6},  {"stage", 7}, {"extras", 7},   {"c", 8}};
    int crossings = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator("src")) {
        if (entry.path().extension() != ".h" && entry.path().extension() != ".cpp") continue;
        const std::string own = std::next(entry.path().begin())->string();
        const std::string text = read_file(entry.path().string());
        for (const auto& [folder, height] : heights) {
            if (folder == own || text.find(concat("#include \"", folder, "/")) == std::string::npos) continue;
            ++crossings;
            EXPECT_LT(height, heights.at(own)) << entry.path() << " includes " << folder;
        }
    }
    EXPECT_GT(crossings, 100);
}

}  // namespace
}  // namespace brazier::test
