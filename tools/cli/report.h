// What the commands print.
#pragma once

#include <brazier/brazier.hpp>
#include <chrono>
#include <concepts>
#include <initializer_list>
#include <optional>
#include <string>

namespace cli {

/// A line on standard error.
void say(std::string_view message);

/// Text from a file, with nothing in it that a terminal would act on.
std::string printable(std::string_view text);

/// Says so if the adapter is not a GPU.
void announce(const brazier::AdapterInfo& adapter);

/// As `--backend` spells it.
std::string_view name_of(brazier::Backend backend);

class JsonLine {
public:
    JsonLine& add(std::string_view key, std::string_view text);
    JsonLine& add(std::string_view key, float number);
    JsonLine& add(std::string_view key, double number);
    JsonLine& add(std::string_view key, std::initializer_list<float> numbers);

    JsonLine& add(std::string_view key, const JsonLine& object) {
        return add_raw(key, object.text_.empty() ? "{}" : object.text_ + "}");
    }

    template <std::integral Count>
    JsonLine& add(std::string_view key, Count count) {
        return add_raw(key, std::to_string(count));
    }

    template <class Value>
    JsonLine& add(std::string_view key, const std::optional<Value>& value) {
        return value ? add(key, *value) : add_raw(key, "null");
    }

    /// With its newline.
    [[nodiscard]] std::string text() const { return text_ + "}\n"; }

private:
    JsonLine& add_raw(std::string_view key, std::string_view json);

    std::string text_;
};

class Stopwatch {
public:
    [[nodiscard]] double milliseconds() const {
        return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start_).count();
    }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Says how far a job has come, every second or so. A short job says nothing.
class Progress {
public:
    Progress(std::string_view unit, std::uint64_t total) : unit_(unit), total_(total) {}

    void advance();

private:
    std::string_view unit_;
    std::uint64_t total_, done_ = 0;
    Stopwatch watch_;
    double next_report_ms_ = 1000;
};

}  // namespace cli
