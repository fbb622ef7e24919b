# shellcheck shell=bash
# Configures and builds, natively and for the web. Sourced by ./run, after deps.sh.

build="${BRAZIER_BUILD_DIR:-${root:?}/build}"
web_build="$build-web"

# ccache makes it cheap to change branches. It must be told that precompiled headers are safe.
export CCACHE_DIR="${CCACHE_DIR:-${deps:?}/ccache}" CCACHE_BASEDIR="$root" CCACHE_NOHASHDIR=1
export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
quick_tools=(-DCMAKE_CXX_COMPILER_LAUNCHER="$deps/build/bin/ccache")
[[ "$(uname -s)" != Linux ]] || quick_tools+=(-DCMAKE_EXE_LINKER_FLAGS="-B$deps/build/libexec/mold")

# A warning of a compiler that we have not tried must not stop a user.
strict=OFF
[[ "$(uname -s)" != Linux ]] || strict=ON

# alone COMMAND...: two runs at once would write the same files.
alone() {
  mkdir -p "${deps:?}"
  (
    if command -v flock >/dev/null; then flock 9; fi
    "$@"
  ) 9>"$deps/.lock"
}

# together COMMAND...: runs them side by side, so that no core idles while one installs or links. Fails if any does.
together() {
  local jobs=() job status=0
  for job in "$@"; do
    "$job" &
    jobs+=($!)
  done
  for job in "${jobs[@]}"; do wait "$job" || status=$?; done
  return "$status"
}

# configure FOLDER ENVIRONMENT LAUNCHER [OPTION...]: unless that has been done since the environment was installed.
configure() {
  [[ ! -f "$1/build.ninja" || "$deps/$2/.installed" -nt "$1/CMakeCache.txt" ]] || return 0
  say "configuring ${1#"$root/"}"
  "$3" "$deps/build/bin/cmake" -S "$root" -B "$1" -G Ninja --fresh --log-level=WARNING -Wno-unused-cli \
    -DCMAKE_MAKE_PROGRAM="$deps/build/bin/ninja" -DCMAKE_PREFIX_PATH="$deps/build" -DCMAKE_INSTALL_LIBDIR=lib \
    -DCMAKE_CXX_FLAGS_RELEASE=-O2 -DBRAZIER_WERROR="$strict" "${@:4}" >&2
}

# ninja_in FOLDER TARGET...: prints only what goes wrong, and progress if there is work to do.
ninja_in() {
  "$deps/build/bin/ninja" -C "$@" | sed -E '/^ninja: (Entering|no work)|Re-checking globbed/d' >&2
}

# tidy FOLDER [ARGUMENT...]: runs clang-tidy on what has been built there since it last passed.
tidy() {
  "$deps/build/bin/cmake" -DFOLDER="$1" -DTIDY="$deps/test/bin/clang-tidy" -DTIDY_ARGUMENTS="${*:2}" -P "$root/cmake/plan_lint.cmake"
  ninja_in "$1/lint" -k 0
}

write_list_shader() {
  install_environment build environment.yml
  set_up_web
  node "$root/web/scripts/write_list_shader.ts"
}

# The draw list's GLSL is committed with the sums of its sources, so only one who changes those needs Node.js.
refresh_list_shader() {
  [[ -z "${BRAZIER_KEEP_GENERATED:-}" ]] || return 0
  local check=(sha256sum)
  command -v sha256sum >/dev/null || check=(shasum -a 256)
  (cd "$root" && "${check[@]}" --check --status src/render/cpu/generated/sources.sha256 2>/dev/null) || write_list_shader
}

build_native() {
  install_environment build environment.yml
  refresh_list_shader
  install_compiler_if_absent
  configure "$build" build env "${quick_tools[@]}"
  ninja_in "$build" "$@"
}

# Installs Emscripten, Node.js and the npm package's tools, and puts Node.js on the PATH.
set_up_web() {
  install_environment web environment-web.yml
  export PATH="$deps/web/bin:$PATH"
  install_npm_packages web
}

# install_npm_packages FOLDER: unless they are those of its lock file.
install_npm_packages() {
  local stamp="$root/$1/node_modules/.installed"
  cmp -s "$root/$1/package-lock.json" "$stamp" && return
  say "installing packages into $1/node_modules"
  (cd "$root/$1" && npm ci --ignore-scripts --loglevel=error >&2) || die "npm could not install them"
  cp "$root/$1/package-lock.json" "$stamp"
}

# build_web TARGET...: `all` writes web/dist.
build_web() {
  install_environment build environment.yml
  set_up_web
  refresh_list_shader
  configure "$web_build" web emcmake
  ninja_in "$web_build" "$@"
}
