# shellcheck shell=bash
# Writes the two packages into dist/. Sourced by ./run, after build.sh.

# copy_licence FILE FOLDER: that of the conda package which brought FILE.
copy_licence() {
  local record source
  record=$(grep -lF "\"${1#"${deps:?}/build/"}\"" "$deps"/build/conda-meta/*.json | head -n 1)
  source=$(sed -n 's/.*"extracted_package_dir": "\(.*\)".*/\1/p' "$record")
  echo "${1##*/}: conda-forge's $(basename "$record" .json), $(sed -n 's/.*"license": "\(.*\)".*/\1/p' "$record")" >>"$2/BUNDLED"
  [[ ! -d "$source/info/licenses" ]] || cp -RT "$source/info/licenses" "$2/$(basename "$record" .json)"
}

# bundle_dependencies PREFIX: adds all that it needs but the system's C library and the GPU's driver.
bundle_dependencies() {
  local from="$deps/build" file
  local files=("$from"/include/{webgpu,wgpu}.h "$from/lib/libvulkan.so.1")
  while read -r file; do
    files+=("$from/lib/$(basename "$file")")
  done < <(LD_LIBRARY_PATH="$from/lib" ldd "$1/bin/brazier" | awk -v from="$from/" 'index($0, from) { print $1 }')
  for file in "${files[@]}"; do
    cp "$file" "$1/${file#"$from/"}"
    copy_licence "$file" "$1/share/licenses"
  done
  strip --strip-unneeded "$1"/lib/lib{stdc++,gcc_s}.so.*
}

# write_packages FOLDER
write_packages() {
  [[ "$(uname -s)" == Linux ]] || die "./run package knows only Linux; elsewhere, use cmake --install"
  local version name staging
  version=$("${build:?}/bin/brazier" --version)
  name="brazier-${version##* }-linux-$(uname -m)"
  staging="$build/package"
  rm -rf "$staging"
  mkdir -p "$staging" "$1"
  "$deps/build/bin/cmake" --install "$build" --prefix "$staging/$name" --strip >/dev/null
  bundle_dependencies "$staging/$name"
  tar -czf "$staging/$name.tar.gz" --owner=0 --group=0 -C "$staging" "$name"
  (cd "${root:?}/web" && npm pack --loglevel=error --pack-destination "$staging" >/dev/null)
  rm -f "$1"/brazier-*.{tar.gz,tgz}
  mv "$staging"/*.{tar.gz,tgz} "$1"
  say "wrote $(cd "$1" && echo brazier-*) in ${1#"$root/"}"
}
