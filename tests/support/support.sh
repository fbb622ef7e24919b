# shellcheck shell=bash
# For scripts that are run as `SCRIPT BUILD_DIR CASE`. Each case runs in an empty folder outside the checkout.
set -euo pipefail

# shellcheck disable=SC2034 # The scripts use them.
root=$(cd "$(dirname "$0")/../.." && pwd) build=$1
work=$(mktemp -d)
trap 'jobs -p | xargs -r kill 2>/dev/null; rm -rf "$work"' EXIT
cd "$work"

fail() { echo "FAILED: $*" >&2; exit 1; }
expect() { "$@" || fail "$*"; }
# status_is N COMMAND...: its messages are left in `messages`.
status_is() {
  local status=0
  "${@:2}" >output 2>messages || status=$?
  ((status == $1)) || fail "status $status, not $1, from ${*:2}: $(<messages)"
}
eventually() {
  for _ in {1..600}; do "$@" && return; sleep 0.1; done
  fail "never true: $*"
}
png_size() { od -An -j16 -N8 -tu1 "$1" | awk '{ print $3 * 256 + $4 "x" $7 * 256 + $8 }'; }
# bare COMMAND...: with no environment but the GPU driver's.
bare() { env -i ${VK_ADD_DRIVER_FILES:+"VK_ADD_DRIVER_FILES=$VK_ADD_DRIVER_FILES"} ${VK_DRIVER_FILES:+"VK_DRIVER_FILES=$VK_DRIVER_FILES"} "$@"; }
is_hello_fire() { expect node "$root/web/tests/same_picture.js" "$1" "$root/tests/pictures/hello-fire.png"; }
# The machine may have no CMake. Ours must not look for libraries beside itself, since a user's would find none there.
cmake() {
  local tools="$root/.deps/build/bin" options=()
  [[ "$1" == --build ]] || options=(-G Ninja -DCMAKE_MAKE_PROGRAM="$tools/ninja" -DCMAKE_IGNORE_PREFIX_PATH="${tools%/bin}")
  "$tools/cmake" "$@" "${options[@]}"
}
start_display() {
  command -v Xvfb >/dev/null || fail "this test needs Xvfb"
  # Without -noreset, it would drop the viewer's connection as an early xdotool left.
  Xvfb -noreset -displayfd 3 -nolisten tcp -screen 0 640x480x24 3>display 2>/dev/null &
  eventually test -s display
  DISPLAY=":$(<display)"
  export DISPLAY
  unset WAYLAND_DISPLAY
}
