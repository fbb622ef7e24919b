#pragma once

#include <filesystem>
#include <string>

namespace cli {

/// A file that appears only when it is committed, so a failed or interrupted command leaves nothing
/// and replaces nothing. Making one shows early whether it can be written.
class OutputFile {
public:
    explicit OutputFile(const std::string& path);

    void write(std::string_view bytes) { contents_ += bytes; }
    void commit();

private:
    void save(const std::filesystem::path& path) const;
    [[noreturn]] void refuse(const std::string& cause) const;

    std::string name_, contents_;
    std::ostream* standard_ = nullptr;
    std::filesystem::path destination_, draft_;  ///< No draft for a pipe or a device, which is written directly.
};

}  // namespace cli
