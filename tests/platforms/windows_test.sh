#!/usr/bin/env bash
# The command for Windows, under Wine. Usage: windows_test.sh BUILD_DIR CASE
# shellcheck source=tests/support/support.sh
source "$(dirname "$0")/../support/support.sh"

brazier() { LC_ALL=C.UTF-8 "$root/scripts/wine.sh" "$build-windows/bin/brazier.exe" "$@"; }

test_the_command_takes_paths_with_accents_and_backslashes() {
  mkdir -p 'Zoë/árt 火'
  cp "$root/tests/data/scenes/checks.png" 'Zoë/árt 火/é.png'
  cp "$root/tests/data/quarks/drawing.json" 'Zoë/dessiné.json'
  printf %s '{"format": "brazier-effect", "version": 1, "emitters": [{"emit": {"rate": 9}, "sprite": {"texture": "árt 火\\é.png"}}]}' >'Zoë/été.json'
  status_is 0 brazier check 'Zoë\été.json' "Z:${PWD//\//\\}\\Zoë\\été.json"
  expect test "$(grep -c 'été.json' output)" = 2
  status_is 0 brazier convert '.\Zoë\dessiné.json' -o 'Zoë\árt 火\créé.json'
  status_is 0 "$build/bin/brazier" check 'Zoë/árt 火/créé.json'
  status_is 1 brazier check 'Zoë\où.json'
  expect grep -q 'où.json' messages
}

"test_$2"
