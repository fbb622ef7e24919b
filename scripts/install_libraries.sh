#!/usr/bin/env bash
# Installs the libraries that Brazier is built from into FOLDER/build. CMake calls it when it finds none.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/deps.sh
source "$root/scripts/deps.sh"
deps=${1:?usage: install_libraries.sh FOLDER [--no-webgpu]}
unwanted='ccache|cmake|gtest|mesa-lavapipe|mold|ninja'
[[ "${2:-}" != --no-webgpu ]] || unwanted+='|glfw|libvulkan-loader|webgpu-headers|wgpu-native'
install_environment build environment.yml "$unwanted"
