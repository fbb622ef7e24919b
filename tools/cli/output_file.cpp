#include "output_file.h"

#include <brazier/error.hpp>
#include <cerrno>
#include <fstream>
#include <iostream>
#include <random>

namespace cli {

namespace fs = std::filesystem;

OutputFile::OutputFile(const std::string& path) : name_(path), destination_(std::u8string(path.begin(), path.end())) {
    std::error_code error;
    if (fs::is_directory(destination_, error)) refuse("it is a folder");
    // Renaming over the file that the shell redirected to would lose what is in it.
    if (fs::equivalent(destination_, "/dev/stderr", error)) standard_ = &std::cerr;
    if (fs::equivalent(destination_, "/dev/stdout", error)) standard_ = &std::cout;
    if (standard_ != nullptr || (fs::exists(destination_, error) && !fs::is_regular_file(destination_, error))) return;
    if (fs::path resolved = fs::canonical(destination_, error); !error) destination_ = std::move(resolved);
    draft_ = fs::path(destination_).concat("." + std::to_string(std::random_device()()) + ".part");
    save(draft_);
    fs::remove(draft_, error);
}

void OutputFile::commit() {
    if (standard_ != nullptr) {
        *standard_ << contents_;
        return;
    }
    std::cout.flush();  // The destination may be the same pipe.
    save(draft_.empty() ? destination_ : draft_);
    std::error_code error;
    if (!draft_.empty()) fs::rename(draft_, destination_, error);
    if (error) refuse(error.message());
}

void OutputFile::save(const fs::path& path) const {
    std::ofstream stream(path, std::ios::binary);
    stream << contents_;
    stream.close();
    if (!stream) refuse(std::generic_category().message(errno));
}

void OutputFile::refuse(const std::string& cause) const {
    std::error_code ignored;
    if (!draft_.empty()) fs::remove(draft_, ignored);
    throw brazier::Error(brazier::ErrorCode::BadFile, name_ + ": cannot write it: " + cause);
}

}  // namespace cli
