# shellcheck shell=bash
# Builds for other systems, processors and standard libraries. Sourced by ./run, after build.sh.

other_libraries=(-DCMAKE_PROJECT_brazier_INCLUDE="${root:?}/tests/platforms/libraries.cmake" -DBRAZIER_FETCH_DEPENDENCIES=OFF)

need() { command -v "$1" >/dev/null || die "$1 is missing; on Debian, install $2"; }

# configure_sanitized FOLDER SANITIZERS FLAGS [OPTION...]: with Clang, which has libFuzzer, and without WebGPU, since no
# sanitizer sees into a GPU's driver.
configure_sanitized() {
  install_environment build environment.yml
  install_environment test environment-test.yml
  configure "$1" test env -DCMAKE_C_COMPILER="${deps:?}/test/bin/clang-22" -DCMAKE_CXX_COMPILER="$deps/test/bin/clang++-22" \
    -DBRAZIER_SANITIZE="$2" -DCMAKE_CXX_FLAGS_RELEASE="$3" -DBRAZIER_WEBGPU=OFF -DBRAZIER_TEST_PREFIX=Sanitized. \
    -DBRAZIER_SHARED=OFF "${quick_tools[@]:?}" "${@:4}"
}

# build_sanitized FOLDER SANITIZERS: the tests that need no GPU. The standard library is libc++, as on macOS. It checks
# indices, and its iterators are not pointers, as MSVC's are not.
build_sanitized() {
  local libcxx=(-stdlib=libc++ -isystem "${deps:?}/test/include/c++/v1" -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE
    -D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_{ARRAY,STRING_VIEW} -Wno-unused-command-line-argument)
  local options=()
  [[ "$(uname -s)" != Linux ]] ||
    options+=("${other_libraries[@]}" -DCMAKE_CXX_STANDARD_LIBRARIES="-L$deps/test/lib -Wl,-rpath,$deps/test/lib")
  configure_sanitized "$1" "$2" "-O1 ${libcxx[*]}" ${options[@]+"${options[@]}"}
  ninja_in "$1" no_gpu_tests
}

# With the system's standard library, which conda-forge's Draco and libFuzzer are built for.
build_fuzzer() {
  configure_sanitized "${build:?}-fuzz" address,undefined,fuzzer-no-link "-O1 -gline-tables-only"
  ninja_in "$build-fuzz" brazier_fuzz
}

# configure_across NAME PLATFORM TRIPLE SUFFIX [OPTION...]: a cross-build by TRIPLE-g++SUFFIX, with conda-forge's image libraries for it.
configure_across() {
  local specs
  read -ra specs <<<"$(grep -oE '(libjpeg-turbo|libpng|libwebp|zlib)=.*' "$root/environment.yml" | sed s/libwebp/libwebp-base/ | xargs)"
  install_environment build environment.yml
  CONDA_OVERRIDE_WIN=10 CONDA_OVERRIDE_GLIBC=2.36 install_packages "$1" --platform "$2" "${specs[@]}"
  configure "${build:?}-$1" "$1" env "${other_libraries[@]}" "${quick_tools[0]}" -DCMAKE_C_COMPILER="$3-gcc$4" \
    -DCMAKE_CXX_COMPILER="$3-g++$4" -DCMAKE_PREFIX_PATH="$deps/$1;$deps/$1/Library" "${@:5}"
}

# The library, the command and the tests that need no GPU, with MinGW.
build_for_windows() {
  need x86_64-w64-mingw32-g++-posix g++-mingw-w64-x86-64-posix
  need wine "wine and wine64"
  configure_across windows win-64 x86_64-w64-mingw32 -posix -DCMAKE_SYSTEM_NAME=Windows \
    -DCMAKE_CROSSCOMPILING_EMULATOR="$root/scripts/wine.sh" -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-Og \
    -DBRAZIER_SHARED=OFF -DCMAKE_EXE_LINKER_FLAGS="-static -s" -DBRAZIER_TEST_PREFIX=Windows.
  ninja_in "$build-windows" no_gpu_tests brazier_cli compile_hlsl
  cp "$deps"/windows/Library/bin/{lib,turbojpeg,zlib}*.dll "$build-windows/bin"
  [[ ! -d "$deps/wine" ]] || return 0
  "$root/scripts/wine.sh" wineboot --init >/dev/null 2>&1
  WINEPREFIX="$deps/wine" wineserver --wait
}

# Debian's Wine server ends two seconds after it is first idle, and cuts off a program that starts just then. So a
# command prompt keeps it busy until this shell ends. Wine's services inherit that one's output, and not a test's.
hold_wine_open() {
  local try
  for try in 1 2 3; do
    coproc "$root/scripts/wine.sh" cmd 2>/dev/null
    if read -r -u "${COPROC[0]}" _; then return; fi
  done
  die "Wine did not start in $try tries"
}

build_for_arm() {
  need aarch64-linux-gnu-g++ g++-aarch64-linux-gnu
  need qemu-aarch64 qemu-user
  configure_across arm linux-aarch64 aarch64-linux-gnu "" -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DCMAKE_CROSSCOMPILING_EMULATOR="qemu-aarch64;-L;/usr/aarch64-linux-gnu" -DBRAZIER_WEBGPU=OFF -DBRAZIER_SHARED=OFF \
    -DBRAZIER_BUILD_TOOLS=OFF -DBRAZIER_TEST_PREFIX=Arm.
  ninja_in "$build-arm" no_gpu_tests
}

# A folder that is compiled as one file would hide a missing include.
build_for_includes() {
  install_environment build environment.yml
  configure "$build-includes" build env "${quick_tools[@]}" -DCMAKE_UNITY_BUILD=OFF -DCMAKE_CXX_FLAGS_RELEASE=-O0
  ninja_in "$build-includes"
}

build_for_threads() { build_sanitized "$build-threads" thread; }
