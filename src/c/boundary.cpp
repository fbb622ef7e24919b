#include "c/boundary.h"

#include "io/files/disk.h"

namespace brazier::c {
namespace {

thread_local std::string last_error;

BrazierResult note(BrazierResult result, const char* message) noexcept {
    try {
        last_error = message;
    } catch (const std::bad_alloc&) {
        last_error.clear();
    }
    return result;
}

static_assert(BRAZIER_BAD_FILE - static_cast<int>(ErrorCode::OutOfMemory) == BRAZIER_OUT_OF_MEMORY);

std::optional<std::string> read_from(const BrazierHost& host, std::string_view path) {
    const auto release = [&host](const void* bytes) {
        if (host.release_file != nullptr) host.release_file(host.user, bytes);
    };
    std::size_t size = 0;
    const std::unique_ptr<const void, decltype(release)> bytes(
        host.read_file(host.user, std::string(path).c_str(), &size), release);
    if (!bytes) return std::nullopt;
    check_file_size(path, size);
    return std::string(static_cast<const char*>(bytes.get()), size);
}

}  // namespace

BrazierResult note_failure() noexcept {
    try {
        throw;
    } catch (const Error& error) {
        return note(static_cast<BrazierResult>(BRAZIER_BAD_FILE - static_cast<int>(error.code())), error.what());
    } catch (const std::bad_alloc&) {
        return note(BRAZIER_OUT_OF_MEMORY, "out of memory");
    } catch (const std::length_error&) {
        return note(BRAZIER_OUT_OF_MEMORY, "out of memory");
    } catch (const std::exception& error) {
        return note(BRAZIER_OTHER_FAILURE, error.what());
    } catch (...) {
        return note(BRAZIER_OTHER_FAILURE, "a callback threw");
    }
}

void refuse_null(std::string_view name) { fail(ErrorCode::BadArgument, name, " is NULL"); }

Host host_of(const BrazierHost* given) {
    if (given == nullptr) return {};
    Host converted{.asset_folder = std::string(text_of(given->asset_folder)),
                   .root_folder = std::string(text_of(given->root_folder))};
    if (given->read_file != nullptr)
        converted.read_file = [host = *given](std::string_view path) { return read_from(host, path); };
    if (given->log != nullptr)
        converted.log = [host = *given](std::string_view message) {
            host.log(host.user, std::string(message).c_str());
        };
    if (given->transcode_ktx2 != nullptr)
        converted.transcode_ktx2 = [host = *given](std::string_view bytes, Image& image) {
            return host.transcode_ktx2(host.user, bytes.data(), bytes.size(), image.rgba.data(), image.width,
                                       image.height);
        };
    return converted;
}

}  // namespace brazier::c

const char* brazier_last_error() { return brazier::c::last_error.c_str(); }

const char* brazier_version() { return BRAZIER_VERSION; }
