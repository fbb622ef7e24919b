# Copies compile_commands.json without its precompiled headers, which clang-tidy cannot read. So linting also shows
# that no file leans on them.
#   cmake -DFOLDER=build -P lint_commands.cmake
file(READ "${FOLDER}/compile_commands.json" commands)
string(REGEX REPLACE " -Winvalid-pch -(Xclang|include)[^\n]*cmake_pch.hxx(\\\\\")?" "" commands "${commands}")
file(WRITE "${FOLDER}/lint/compile_commands.json" "${commands}")
