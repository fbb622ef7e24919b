#pragma once

#include <filesystem>
#include <fstream>
#include <string>

namespace cli {

/// A file that takes its name only when it is committed, so a failed command leaves nothing and
/// replaces nothing. Opening it shows early whether it can be written.
class OutputFile {
public:
    explicit OutputFile(const std::string& path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    OutputFile(OutputFile&&) = delete;
    OutputFile& operator=(OutputFile&&) = delete;
    ~OutputFile();

    void write(std::string_view bytes);
    void commit();

private:
    [[noreturn]] void refuse(const std::string& cause) const;

    std::string name_;
    std::filesystem::path destination_, draft_;  ///< No draft for a pipe or a device, which is written directly.
    std::ofstream stream_;
};

}  // namespace cli
