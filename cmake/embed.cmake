# Writes the C++ file behind core/embedded.h, from the list of "name=path" in OUTPUT.files.
#   cmake -DOUTPUT=embedded.cpp -P embed.cmake
cmake_minimum_required(VERSION 3.25)

file(READ "${OUTPUT}.files" files)
string(STRIP "${files}" files)
set(arrays "")
set(entries "")
set(number 0)
foreach(file IN LISTS files)
  string(REGEX MATCH "^([^=]+)=(.+)$" _ "${file}")
  set(name "${CMAKE_MATCH_1}")
  file(READ "${CMAKE_MATCH_2}" text)
  if(name MATCHES "\\.(wgsl|json)$")
    # Comments and indentation would only add to a download. Lines keep their numbers, and
    # gpu/shader_source.cpp relies on each directive beginning its line.
    string(REGEX REPLACE " *//( [^\n]*)?\n" "\n" text "${text}")
    string(REGEX REPLACE "\n +" "\n" text "${text}")
  endif()
  if(name MATCHES "\\.wgsl$" AND NOT name MATCHES "/generated/")
    # So would these spaces. Those that a binding's declaration is known by stay.
    string(REGEX REPLACE " ([{}]|[+*%|&=!]=|[+*%|]|&&|\\|\\||->) " "\\1" text "${text}")
    string(REGEX REPLACE "([^>]) = " "\\1=" text "${text}")
    string(REGEX REPLACE ", ([^r])" ",\\1" text "${text}")
    string(REGEX REPLACE " ([{}])" "\\1" text "${text}")
    string(REGEX REPLACE "\n(if|for) \\(" "\n\\1(" text "${text}")
  endif()
  string(HEX "${text}" hex)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
  string(APPEND arrays "constexpr char file${number}[] = {${bytes} 0};\n")
  string(APPEND entries "    {\"${name}\", {file${number}, sizeof file${number} - 1}},\n")
  math(EXPR number "${number} + 1")
endforeach()

file(WRITE "${OUTPUT}" "#include \"core/embedded.h\"
namespace brazier {
namespace {
${arrays}
constexpr EmbeddedFile files[] = {
${entries}};
}
std::span<const EmbeddedFile> embedded_files() { return files; }
}
")
