// The library's effects that are not built in. They are files, installed beside the command.
#pragma once

#include <map>
#include <string>

namespace cli {

/// Their paths, by their names.
std::map<std::string, std::string> installed_effects();

}  // namespace cli
