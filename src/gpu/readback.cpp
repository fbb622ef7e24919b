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
    if (ready) device_->backend().read_and_unmap(buffer_.ref(), bytes);
    return ready;
}

void Readback::read_now(std::span<std::byte> bytes) {
    request();
    device_->backend().wait();
    if (!try_read(bytes)) fail(ErrorCode::GpuFailure, "the GPU did not return a buffer; the device may be lost");
}

}  // namespace brazier::gpu
