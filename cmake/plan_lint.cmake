# Writes FOLDER/lint/build.ninja, which runs clang-tidy on whatever `brazier_check` marked in a finished build.
#   cmake -DFOLDER=build -DTIDY=clang-tidy ["-DTIDY_ARGUMENTS=..."] -P plan_lint.cmake
#
# Parsing the standard headers takes most of clang-tidy's time, so it reads each unity file's sources at once. Some
# checks look only at the main file, so the sources are pasted into one and not included. A file is linted again only
# when its object file has been built again.
cmake_minimum_required(VERSION 3.25)

file(READ "${FOLDER}/compile_commands.json" database)
# clang-tidy cannot read the precompiled headers. So linting also shows that no folder leans on them.
string(REGEX REPLACE " -Winvalid-pch -(Xclang|include)[^\n]*cmake_pch.hxx(\\\\\")?" "" database "${database}")
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH root)

# Findings in the pasted file have the wrong lines, so a failure is shown from the unity file if it has it too.
set(tidy "\"${TIDY}\" --quiet \"--config-file=${root}/.clang-tidy\" ${TIDY_ARGUMENTS} -p .")
set(plan "rule lint
  description = Linting $name
  command = ${tidy} \"$pasted\" >$out.log 2>&1 && touch $out || { ${tidy} \"$source\" && cat $out.log; false; }
")

string(JSON count LENGTH "${database}")
math(EXPR last "${count} - 1")
foreach(index RANGE ${last})
  string(JSON entry GET "${database}" ${index})
  string(JSON source GET "${entry}" file)
  string(JSON object GET "${entry}" output)
  cmake_path(IS_PREFIX FOLDER "${source}" generated)
  if(NOT entry MATCHES "-Wpedantic" OR (generated AND NOT source MATCHES "/Unity/"))
    continue()
  endif()
  cmake_path(ABSOLUTE_PATH object BASE_DIRECTORY "${FOLDER}")
  string(REGEX REPLACE ".*/CMakeFiles/|\\.dir|Unity/unity_|_cxx\\.cxx|\\.o$" "" name "${object}")
  string(MAKE_C_IDENTIFIER "${name}" stamp)

  set(pasted "${source}")
  if(generated)
    file(STRINGS "${source}" parts REGEX "^#include")
    list(TRANSFORM parts REPLACE "#include \"(.*)\"" "\\1")
    set(text "")
    foreach(part IN LISTS parts)
      file(READ "${part}" one)
      # An #undef makes readability-duplicate-include forget the includes before it.
      string(APPEND text "#undef BRAZIER_PASTED  // ${part}\n${one}")
      cmake_path(GET part PARENT_PATH beside)
    endforeach()
    cmake_path(GET source EXTENSION extension)
    set(pasted "${FOLDER}/lint/${stamp}${extension}")
    file(WRITE "${pasted}" "${text}")
    string(REPLACE "${source}" "${pasted}" entry "${entry}")
    string(REPLACE " -Wpedantic" " -Wpedantic -iquote \\\"${beside}\\\"" entry "${entry}")
    string(JSON database SET "${database}" 999999 "${entry}") # Past the end, so it appends.
  endif()
  string(REPLACE " " "$ " object "${object}")
  string(REPLACE " " "$ " config "${root}/.clang-tidy")
  string(APPEND plan "build ${stamp}: lint ${object} ${config}\n  name = ${name}\n  source = ${source}\n  pasted = ${pasted}\n")
endforeach()

file(WRITE "${FOLDER}/lint/compile_commands.json" "${database}")
file(WRITE "${FOLDER}/lint/build.ninja" "${plan}")
