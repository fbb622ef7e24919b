#include "c/boundary.h"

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

static_assert(BRAZIER_BAD_FILE - static_cast<int>(ErrorCode::GpuFailure) == BRAZIER_GPU_FAILURE);

}  // namespace

BrazierResult note_failure() noexcept {
    try {
        throw;
    } catch (const Error& error) {
        return note(static_cast<BrazierResult>(BRAZIER_BAD_FILE - static_cast<int>(error.code())), error.what());
    } catch (const std::bad_alloc&) {
        return note(BRAZIER_OVER_LIMIT, "out of memory");
    } catch (const std::length_error&) {
        return note(BRAZIER_OVER_LIMIT, "out of memory");
    } catch (const std::exception& error) {
        return note(BRAZIER_OTHER_FAILURE, error.what());
    } catch (...) {
        return note(BRAZIER_OTHER_FAILURE, "a callback threw");
    }
}

void refuse_null(std::string_view name) { fail(ErrorCode::BadArgument, name, " is NULL"); }

ReadFile reader_of(const BrazierHost* host) {
    if (host == nullptr || host->read_file == nullptr) return {};
    return [host = *host](std::string_view path) -> std::optional<std::string> {
        const auto release = [&host](const void* bytes) {
            if (host.release_file != nullptr) host.release_file(host.user, bytes);
        };
        std::size_t size = 0;
        const std::unique_ptr<const void, decltype(release)> bytes(
            host.read_file(host.user, std::string(path).c_str(), &size), release);
        if (!bytes) return std::nullopt;
        return std::string(static_cast<const char*>(bytes.get()), size);
    };
}

WorldOptions options_of(const BrazierWorldOptions* options) {
    if (options == nullptr) return {};
    WriteLog log;
    if (options->host != nullptr && options->host->log != nullptr)
        log = [host = *options->host](std::string_view message) { host.log(host.user, std::string(message).c_str()); };
    return {.target = from_c(options->target),
            .adapter = text_of(options->adapter),
            .particle_budget = options->particle_budget,
            .measure = options->measure,
            .scenery = from_c(options->scenery),
            .functions = from_c(options->functions),
            .read_file = reader_of(options->host),
            .log = std::move(log)};
}

}  // namespace brazier::c

const char* brazier_last_error() { return brazier::c::last_error.c_str(); }

const char* brazier_version() { return BRAZIER_VERSION; }
