// In a browser the page makes the device and sizes the canvas, since asking for a device takes a promise.
#include "gpu/connection.h"

#include <utility>

#include "gpu/browser/imports.h"

namespace brazier::gpu {

struct Connection::State {
    AdapterInfo info;
    Ref image = nullptr;
};

Connection::Connection(const NativeWindow& /*window*/, bool /*portable*/, bool /*timestamps*/)
    : state_(std::make_unique<State>()) {
    std::array<char, 256> name{};
    state_->info.name.assign(name.data(), page::adapter_name(name.data(), name.size()));
}

Connection::~Connection() = default;

// NOLINTBEGIN(readability-convert-member-functions-to-static): the native ones need their state.
WGPUDevice Connection::device() const { return nullptr; }

const AdapterInfo& Connection::adapter() const { return state_->info; }

bool Connection::compiles_slowly() const { return false; }

void Connection::check() {}  // The device's own events carry its errors.

std::optional<ColorFormat> Connection::window_format() const { return page::canvas_format(); }
// NOLINTEND(readability-convert-member-functions-to-static)

Ref Connection::acquire(std::uint32_t /*width*/, std::uint32_t /*height*/) { return state_->image = page::acquire(); }

void Connection::present() { page::release(std::exchange(state_->image, nullptr)); }

}  // namespace brazier::gpu
