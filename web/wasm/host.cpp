// The page as a BrazierHost, and the memory that it may use.
#include <brazier/brazier.h>
#include <malloc.h>

#include <cstdlib>
#include <stdexcept>
#include <string>

#include "core/browser_import.h"

/// The bytes come from `brazier_allocate`.
BRAZIER_IMPORT("files", "read") const void* read_from_page(const char* path, size_t* size);
BRAZIER_IMPORT("files", "log") void log_to_page(const char* message);

BRAZIER_TO_PAGE("brazier_allocate") void* brazier_allocate(size_t bytes) { return std::malloc(bytes); }

BRAZIER_TO_PAGE("brazier_free") void brazier_free(void* bytes) { std::free(bytes); }

BRAZIER_TO_PAGE("brazier_allocated") size_t brazier_allocated() { return mallinfo().uordblks; }

/// For an import that failed. JavaScript's own exceptions would pass every catch, and end the engine.
BRAZIER_TO_PAGE("brazier_abandon_call") void brazier_abandon_call() { throw std::runtime_error("an import failed"); }

/// Valid until the next call. With `has_root`, a file may name any path that begins with "/".
BRAZIER_TO_PAGE("brazier_page_host") const BrazierHost* brazier_page_host(const char* asset_folder, bool has_root) {
    static std::string folder;
    static BrazierHost host;
    folder = asset_folder;
    host = {.read_file = [](void*, const char* path, size_t* size) { return read_from_page(path, size); },
            .release_file = [](void*, const void* bytes) { std::free(const_cast<void*>(bytes)); },
            .asset_folder = folder.c_str(),
            .log = [](void*, const char* message) { log_to_page(message); },
            .user = nullptr,
            .root_folder = has_root ? "/" : "",
            .transcode_ktx2 = nullptr};  // The page decodes those with its other images.
    return &host;
}
