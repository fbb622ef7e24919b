# shellcheck shell=bash
# Installs conda-forge packages into .deps/. Sourced by ./run, which sets $root.

deps="${root:?}/.deps"

say() { printf 'brazier: %s\n' "$*" >&2; }
die() { say "$*"; exit 1; }

conda_platform() {
  case "$(uname -s)-$(uname -m)" in
    Linux-x86_64) echo linux-64 ;;
    Linux-aarch64) echo linux-aarch64 ;;
    Darwin-x86_64) echo osx-64 ;;
    Darwin-arm64) echo osx-arm64 ;;
    *) die "./run knows Linux and macOS; elsewhere, use 'cmake --workflow --preset release' (docs/cmake.md)" ;;
  esac
}

# Prints the path of a package manager, fetching micromamba if there is none.
package_manager() {
  local name
  for name in micromamba mamba conda; do
    command -v "$name" && return
  done
  if [[ ! -x "$deps/micromamba" ]]; then
    local releases=https://github.com/mamba-org/micromamba-releases/releases/latest/download
    curl -fsSL --connect-timeout 20 -o "$deps/micromamba.part" "$releases/micromamba-$(conda_platform)" 2>/dev/null ||
      die "could not fetch micromamba; install micromamba, mamba or conda and run this again"
    chmod +x "$deps/micromamba.part"
    mv "$deps/micromamba.part" "$deps/micromamba"
  fi
  echo "$deps/micromamba"
}

# install_packages NAME SPEC...: makes .deps/NAME hold just these packages.
install_packages() {
  local prefix="$deps/$1" manager
  shift
  [[ -f "$prefix/.installed" && "$(<"$prefix/.installed")" == "$*" ]] && return
  mkdir -p "$deps"
  manager=$(package_manager) || exit
  say "installing packages into ${prefix#"$root/"}"
  rm -rf "$prefix"
  "$manager" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2 ||
    die "could not install: $*"
  echo "$*" >"$prefix/.installed"
}

# install_environment NAME FILE: the same for the dependencies that an environment file lists.
install_environment() {
  local specs=() spec
  while read -r spec; do
    [[ "$spec" =~ ^(libvulkan-loader|mesa-lavapipe|mold|xdotool)(=|$) && "$(uname -s)" != Linux ]] || specs+=("$spec")
  done < <(sed -n '/^dependencies:/,$ s/^  - //p' "$root/$2")
  install_packages "$1" "${specs[@]}"
}

install_compiler_if_absent() {
  command -v "${CXX:-c++}" >/dev/null && return
  install_packages compiler cxx-compiler
  export CXX="$deps/compiler/bin/c++" PATH="$deps/compiler/bin:$PATH"
}
