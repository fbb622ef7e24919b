#!/usr/bin/env bash
# Runs a Windows program, in a prefix under .deps/.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
export WINEPREFIX="$root/.deps/wine" WINEDEBUG=-all

# Debian's Wine has no preloader, so a heap at a random address now and then takes a page that Windows needs, and the
# program does not start. Some containers forbid fixed addresses.
if setarch -R true 2>/dev/null; then exec setarch -R wine "$@"; fi
exec wine "$@"
