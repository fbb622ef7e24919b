#include "report.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <iostream>

namespace cli {
namespace {

/// The shortest text that reads back the same.
template <class Real>
std::string to_json(Real number) {
    if (!std::isfinite(number)) return "null";
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number + Real{0}).ptr};
}

}  // namespace

void say(std::string_view message) { std::cerr << "brazier: " << message << '\n'; }

std::string printable(std::string_view text) {
    std::string safe(text);
    std::ranges::replace_if(safe, [](char c) { return static_cast<unsigned char>(c) < 0x20 || c == 0x7f; }, '?');
    return safe;
}

void announce(const brazier::AdapterInfo& adapter) {
    if (!adapter.software) return;
    say("no GPU found: drawing on the CPU with " + (adapter.name.starts_with("llvmpipe") ? "lavapipe" : adapter.name));
}

std::string_view name_of(brazier::Backend backend) {
    if (backend == brazier::Backend::Auto) return "auto";
    return backend == brazier::Backend::Cpu ? "cpu" : "webgpu";
}

JsonLine& JsonLine::add_raw(std::string_view key, std::string_view json) {
    text_.append(text_.empty() ? "{\"" : ",\"").append(key).append("\":").append(json);
    return *this;
}

JsonLine& JsonLine::add(std::string_view key, std::string_view text) {
    std::string json = "\"";
    for (const char c : printable(text)) json.append(c == '"' || c == '\\' ? "\\" : "") += c;
    return add_raw(key, json + '"');
}

JsonLine& JsonLine::add(std::string_view key, float number) { return add_raw(key, to_json(number)); }

JsonLine& JsonLine::add(std::string_view key, double number) {
    return add_raw(key, to_json(std::round(number * 1e6) / 1e6));
}

JsonLine& JsonLine::add(std::string_view key, std::initializer_list<float> numbers) {
    std::string json;
    for (const float number : numbers) json.append(json.empty() ? "[" : ",").append(to_json(number));
    return add_raw(key, json + ']');
}

void Progress::advance() {
    ++done_;
    const double elapsed = watch_.milliseconds();
    if (elapsed < next_report_ms_ || done_ >= total_) return;
    next_report_ms_ = elapsed + 1000;
    const double left = elapsed / 1000 * static_cast<double>(total_ - done_) / static_cast<double>(done_);
    say(std::string(unit_) + " " + std::to_string(done_) + " of " + std::to_string(total_) + ", about " +
        std::to_string(std::lround(std::ceil(left))) + " s left");
}

}  // namespace cli
