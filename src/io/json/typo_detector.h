// Misspelt keys in formats whose files also carry keys for other readers, so that an unknown one cannot be refused.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace brazier {

/// A key counts as a typo if it is never read, and is spelt nearly as a key that its object was asked for and lacks.
/// Each field is identified by the offset of its value in the text.
class TypoDetector {
public:
    struct Typo {
        std::string_view key;
        std::string meant;
    };

    explicit TypoDetector(std::size_t text_bytes) : is_read_(text_bytes) {}

    void note_read(std::size_t field) {
        is_read_[field] = true;
        found_.erase(field);
    }

    /// For each field of an object that lacks `wanted`. `key` must outlive this. Returns the steps that it took.
    [[nodiscard]] double note_missing(std::string_view wanted, std::size_t field, std::string_view key);

    [[nodiscard]] const std::map<std::size_t, Typo>& found() const { return found_; }

private:
    std::vector<bool> is_read_;
    std::map<std::size_t, Typo> found_;
};

}  // namespace brazier
