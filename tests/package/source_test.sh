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
  cmake -S fetched -B out -DBRAZIER_URL="file://$PWD/origin" -DCMAKE_CXX_FLAGS=-O0
  cmake --build out --parallel 2
  bare out/game
  is_hello_fire fire.png
  status_is 1 grep -iE 'glfw3_DIR|CLI11_DIR|GTest_DIR' out/CMakeCache.txt
}

test_an_opengl_game_builds_from_an_installed_library_that_has_no_webgpu() {
  local folder="$build-no-webgpu" library
  # shellcheck source=scripts/deps.sh
  source "$root/scripts/deps.sh"
  # shellcheck source=scripts/build.sh
  source "$root/scripts/build.sh"
  # With the flags of ./run's own build, so that ccache has most of it already.
  configure "$folder" build env "${quick_tools[@]}" -DBRAZIER_WEBGPU=OFF -DBRAZIER_BUILD_TOOLS=OFF -DBRAZIER_BUILD_TESTS=OFF
  ninja_in "$folder"
  "$deps/build/bin/cmake" --install "$folder" --prefix brazier >/dev/null
  LD_LIBRARY_PATH="$deps/build/lib" ldd brazier/lib/libbrazier.so >libraries
  expect grep -q libhwy libraries
  status_is 1 grep -iE 'wgpu|vulkan|lib(open|e)?gl|libX|not found' <(awk '{ print $1, $3 == "not" ? "not found" : "" }' libraries)
  status_is 1 grep -E ' (wgpu|vk|e?gl|glfw)[A-Z]' <(nm -D --undefined-only brazier/lib/libbrazier.so)
  expect test -s brazier/share/brazier/shaders/list.wgsl
  while read -r library; do cp "$library" brazier/lib; done < <(grep -o "$deps/[^ ]*" libraries)

  cp -R "$root/examples/opengl" .
  expect test "$(awk '/^ *.. End$/ { inside = 0 } inside { lines++ } /^ *.. Brazier$/ { inside = 1 } END { print lines }' opengl/main.cpp)" -lt 30
  status_is 1 grep 'brazier' opengl/game.*
  # The game's own GLFW and GLM, without the WebGPU that lies beside them.
  mkdir -p own/include own/lib/cmake own/share
  cp -R "$deps"/build/include/{GLFW,glm} own/include
  cp -RP "$deps"/build/lib/lib{glfw,glm}.so* own/lib
  cp -R "$deps/build/lib/cmake/glfw3" own/lib/cmake
  cp -R "$deps/build/share/glm" own/share
  cmake -S opengl -B out -DCMAKE_PREFIX_PATH="$PWD/brazier;$PWD/own"
  cmake --build out
  start_display
  env -i DISPLAY="$DISPLAY" out/game game.png
  [[ -z "${BRAZIER_ACCEPT_PICTURES:-}" ]] || cp game.png "$root/tests/pictures/opengl.png"
  expect node "$root/web/tests/same_picture.js" game.png "$root/tests/pictures/opengl.png"
}

"test_$2"
