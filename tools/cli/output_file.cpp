#include "output_file.h"

#include <brazier/error.hpp>
#include <cerrno>
#include <random>

namespace cli {

namespace fs = std::filesystem;

OutputFile::OutputFile(const std::string& path) : name_(path), destination_(std::u8string(path.begin(), path.end())) {
    std::error_code error;
    if (!fs::exists(destination_, error) || fs::is_regular_file(destination_, error)) {
        if (fs::path resolved = fs::canonical(destination_, error); !error) destination_ = std::move(resolved);
        draft_ = fs::path(destination_).concat("." + std::to_string(std::random_device()()) + ".part");
    }
    stream_.open(draft_.empty() ? destination_ : draft_, std::ios::binary);
    if (!stream_) refuse(std::generic_category().message(errno));
}

OutputFile::~OutputFile() {
    stream_.close();
    std::error_code ignored;
    if (!draft_.empty()) fs::remove(draft_, ignored);
}

void OutputFile::refuse(const std::string& cause) const {
    throw brazier::Error(brazier::ErrorCode::BadFile, name_ + ": cannot write it: " + cause);
}

void OutputFile::write(std::string_view bytes) {
    if (!stream_.write(bytes.data(), static_cast<std::streamsize>(bytes.size())).flush())
        refuse(std::generic_category().message(errno));
}

void OutputFile::commit() {
    stream_.close();
    std::error_code error;
    if (!draft_.empty()) fs::rename(draft_, destination_, error);
    if (error) refuse(error.message());
}

}  // namespace cli
