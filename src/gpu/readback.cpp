#include "gpu/readback.h"

#include "gpu/encoder.h"

namespace brazier::gpu {

void Readback::request() {
    request_->state = MapState::Pending;
    request_->keep_alive = request_;
    device_->commands().map(buffer_.ref(), buffer_.bytes(), *request_);
}

void Readback::drain(const Object& source, std::uint64_t bytes) {
    Encoder encoder(*device_);
    encoder.copy(source, buffer_, bytes);
    encoder.clear(source, bytes);
    encoder.submit();
    request();
}

bool Readback::try_read(std::span<std::byte> bytes) {
    if (request_->state == MapState::Pending) device_->commands().poll();
    if (request_->state == MapState::Pending) return false;
    const bool ready = request_->state.exchange(MapState::Idle) == MapState::Ready;
    return ready && device_->commands().read_and_unmap(buffer_.ref(), bytes);
}

void Readback::read_now(std::span<std::byte> bytes) {
    request();
    device_->commands().wait();
    if (!try_read(bytes)) fail_to_read_gpu();
}

}  // namespace brazier::gpu
