#!/usr/bin/env bash
# Installs the libraries that Brazier is built from into FOLDER/build. CMake calls it when it finds none.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/deps.sh
source "$root/scripts/deps.sh"
deps=${1:?usage: install_libraries.sh FOLDER}
install_environment build environment.yml 'ccache|cmake|gtest|mesa-lavapipe|mold|ninja'
