// DependencyScan, for ../src/files/dependency_scan.ts.
#include "formats/load/dependency_scan.h"

#include <brazier/brazier.h>

#include "core/browser_import.h"

namespace brazier {
namespace {

struct PageScan {
    PageScan(const char* input, FileRole role, const BrazierHost& page, const ModelLoader* loader)
        // With a read_file, paths are checked as text. The scan never calls it.
        : host{.read_file = [](std::string_view) { return std::nullopt; },
               .asset_folder = page.asset_folder,
               .root_folder = page.root_folder},
          destination(host),
          scan(input, role, destination, loader) {}

    Host host;
    Destination destination;
    DependencyScan scan;
    std::vector<DependencyScan::Encoded> encoded;  ///< Of the file that was last scanned.
};

}  // namespace

/// Null if there is no memory.
BRAZIER_TO_PAGE("brazier_scan_create")
PageScan* scan_create(const char* input, FileRole role, const BrazierHost* host, const ModelLoader* loader) {
    try {
        return new PageScan(input, role, *host, loader);
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}

BRAZIER_TO_PAGE("brazier_scan_destroy") void scan_destroy(PageScan* page) { delete page; }

/// False if there is no memory.
BRAZIER_TO_PAGE("brazier_scan_note_given") bool scan_note_given(PageScan* page, const char* name) {
    try {
        page->scan.note_given(name);
        return true;
    } catch (const std::bad_alloc&) {
        return false;
    }
}

BRAZIER_TO_PAGE("brazier_scan_path") const char* scan_path(const PageScan* page, std::size_t file) {
    const std::string* path = page->scan.path(file);
    return path != nullptr ? path->c_str() : nullptr;
}

/// Returns how many images and meshes it found, or -1 if there is no memory.
BRAZIER_TO_PAGE("brazier_scan_file")
int scan_file(PageScan* page, std::size_t file, const char* bytes, std::size_t size) {
    try {
        page->encoded = page->scan.scan(file, {bytes, size});
        return static_cast<int>(page->encoded.size());
    } catch (const std::bad_alloc&) {
        return -1;
    }
}

/// The address and count of its bytes, and then of its attributes. Valid until the next call.
BRAZIER_TO_PAGE("brazier_scan_encoded") const std::uintptr_t* scan_encoded(const PageScan* page, std::size_t number) {
    static std::array<std::uintptr_t, 4> words;
    const auto& [bytes, attributes] = page->encoded[number];
    words = {reinterpret_cast<std::uintptr_t>(bytes.data()), bytes.size(),
             reinterpret_cast<std::uintptr_t>(attributes.data()), attributes.size()};
    return words.data();
}

BRAZIER_TO_PAGE("brazier_scan_passed_limit") const char* scan_passed_limit(const PageScan* page) {
    return page->scan.passed_limit().c_str();
}

}  // namespace brazier
