#!/usr/bin/env bash
# Brazier as a part of another project's build. Usage: source_test.sh BUILD_DIR CASE
# shellcheck source=tests/support/support.sh
source "$(dirname "$0")/../support/support.sh"

test_a_project_fetches_it_from_a_git_url_and_draws() {
  # A repository of the files as they are now, committed or not.
  mkdir origin
  (cd "$root" && git ls-files -z --cached --others --exclude-standard | tar -c --null --ignore-failed-read -T -) | tar -x -C origin
  git -C origin init --quiet --initial-branch main
  git -C origin add --all
  git -C origin -c user.name=test -c user.email=test@localhost commit --quiet --message Brazier

  cp -R "$root"/examples/{hello_fire.cpp,fetched} .
  # File by file, as is the default. Every other build joins a folder, which would hide a missing include.
  cmake -S fetched -B out -DBRAZIER_URL="file://$PWD/origin" -DCMAKE_CXX_FLAGS=-O0
  cmake --build out --parallel 2
  bare out/game
  is_hello_fire fire.png
  status_is 1 grep -iE 'glfw3_DIR|CLI11_DIR|GTest_DIR' out/CMakeCache.txt
}

"test_$2"
