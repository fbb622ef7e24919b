#include "gpu/readback.h"

#include "core/text.h"

namespace brazier::gpu {

void Readback::request() {
    request_->state = MapState::Pending;
    request_->keep_alive = request_;
    device_->backend().map(buffer_.ref(), buffer_.bytes(), *request_);
}

bool Readback::try_read(std::span<std::byte> bytes) {
    if (request_->state == MapState::Pending) device_->backend().poll();
    if (request_->state == MapState::Pending) return false;
    const bool ready = request_->state.exchange(MapState::Idle) == MapState::Ready;
    return ready && device_->backend().read_and_unmap(buffer_.ref(), bytes);
}

void Readback::read_now(std::span<std::byte> bytes) {
    request();
    device_->backend().wait();
    if (!try_read(bytes)) fail(ErrorCode::GpuFailure, "nothing can be read from the GPU, since the device is lost");
}

}  // namespace brazier::gpu
