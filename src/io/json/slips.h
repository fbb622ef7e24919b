// Misspelt keys in formats whose files also carry keys for other readers, so that an unknown one cannot be refused.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace brazier {

/// A slip is a key that is never read, and is nearly one that its object was asked for and lacks. Fields are known by
/// the offsets of their values in the text.
class Slips {
public:
    struct Slip {
        std::string_view key;
        std::string meant;
    };

    explicit Slips(std::size_t text_bytes) : is_read_(text_bytes) {}

    void note_read(std::size_t field) {
        is_read_[field] = true;
        found_.erase(field);
    }

    /// For each field of an object that lacks `wanted`. `key` must outlive this. Returns the steps that it took.
    [[nodiscard]] double note_lack(std::string_view wanted, std::size_t field, std::string_view key);

    [[nodiscard]] const std::map<std::size_t, Slip>& found() const { return found_; }

private:
    std::vector<bool> is_read_;
    std::map<std::size_t, Slip> found_;
};

}  // namespace brazier
