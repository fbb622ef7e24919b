#!/usr/bin/env bash
# The native package, unpacked far from the checkout. Usage: package_test.sh BUILD_DIR CASE
# shellcheck source=tests/support/support.sh
source "$(dirname "$0")/../support/support.sh"

tar -xzf "$build"/dist/brazier-*.tar.gz
mv brazier-* brazier
cp -R "$root"/examples/{hello_fire.*,installed,own_renderer} .

test_the_command_renders_with_no_environment_but_the_drivers() {
  expect test "$(tar -tzf "$build"/dist/brazier-*.tar.gz | cut -d/ -f1 | sort -u | wc -l)" = 1
  expect test -s brazier/lib/libhwy.so.1
  mv brazier "moved here"
  bare "moved here/bin/brazier" render fire -o fire.png --size 96x64
  "$build/bin/brazier" render fire -o built.png --size 96x64
  expect cmp fire.png built.png
  status_is 1 grep -F "$root" <(env -i "$(command -v ldd)" "moved here/bin/brazier")
}

test_a_c_program_builds_with_pkg_config_and_draws() {
  export PKG_CONFIG_PATH="$PWD/brazier/lib/pkgconfig"
  # shellcheck disable=SC2046 # The flags are meant to be split.
  cc -std=c11 hello_fire.c $(pkg-config --cflags --libs brazier) -o game
  bare ./game
  is_hello_fire fire.png

  echo '#include <brazier/brazier.h>
        int main(void) { return brazier_gltf_loader() == NULL; }' >models.c
  # shellcheck disable=SC2046
  cc -std=c11 -Wall -Wextra -Wpedantic -Werror models.c $(pkg-config --cflags --libs brazier-gltf) -o models
  bare ./models
}

test_a_program_on_dawn_is_told_that_it_can_only_draw_lists() {
  printf '#define WGPU_DAWN_TOGGLES_DESCRIPTOR_INIT\n#include <brazier/brazier.h>\n' >dawn.c
  status_is 1 cc -fsyntax-only -Ibrazier/include dawn.c
  expect grep -q 'this is Dawn' messages
  cc -fsyntax-only -Ibrazier/include -DBRAZIER_DRAW_LISTS_ONLY dawn.c
}

test_a_cpp_program_builds_with_find_package_and_draws() {
  cmake -S installed -B out -DCMAKE_PREFIX_PATH="$PWD/brazier"
  cmake --build out
  bare out/game
  is_hello_fire fire.png
}

test_each_header_stands_alone_and_after_the_macros_of_x11_and_windows() {
  local header macros=(-DNone=0L -DAlways=2 -DSuccess=0 -DStatus=int -DBool=int -Dnear= -Dfar= -DERROR=0 '-Dmin(a,b)=0')
  for header in brazier/include/brazier/*.hpp; do
    expect c++ -std=c++20 -fsyntax-only -Ibrazier/include -xc++ "$header" -w
  done
  # The standard library's own headers come first, as they do in a game.
  { grep -h '^#include <' brazier/include/brazier/*.hpp; printf '%s\n' "${macros[@]}" | sed 's/-D/#define /; s/=/ /'; } >hostile.h
  expect c++ -std=c++20 -fsyntax-only -Ibrazier/include -include hostile.h -xc++ brazier/include/brazier/brazier.{h,hpp} -w
}

test_a_renderer_builds_against_the_packages_webgpu() {
  echo "constexpr const char* kSceneWgsl = R\"($(<own_renderer/scene.wgsl))\";" >own_renderer/scene_wgsl.h
  # shellcheck disable=SC2046
  c++ -std=c++20 own_renderer/*.cpp $(PKG_CONFIG_PATH=brazier/lib/pkgconfig pkg-config --cflags --libs brazier) -o game
  bare ./game
  # The wall hides one half of the fire, and the glass lies over the other.
  expect node "$root/web/tests/same_picture.js" own_renderer.png "$root/tests/pictures/own-renderer.png"
}

test_only_the_public_api_is_exported() {
  nm -DC --defined-only brazier/lib/libbrazier{,_gltf}.so | sed -n 's/^[0-9a-f]* . //p' >symbols
  local symbol name
  while read -r symbol; do
    symbol=${symbol#* for } && symbol=${symbol%%[[(]*}
    for name in ${symbol//::/ }; do
      [[ "$name" == operator* ]] || grep -rqw -- "${name#\~}" brazier/include/brazier || fail "$symbol is exported"
    done
  done <symbols
  status_is 1 grep -E '^std::|::Impl::' symbols
  for name in $(grep -rhoE 'brazier_[a-z_]+\(' brazier/include/brazier | tr -d '('); do
    expect grep -qx "$name" symbols
  done
  status_is 1 grep -E 'glfw|gltf' <(readelf -d brazier/lib/libbrazier.so)
}

"test_$2"
