# What only `./run test` needs. It is installed into .deps/test.
name: brazier-test
channels:
  - conda-forge
dependencies:
  - actionlint=1.7
  - check-jsonschema=0.35
  - clang-22=22.1
  - clang-format=22.1
  - clang-tools=22.1
  - compiler-rt22=22.1
  - firefox=157
  - json5
  - libcxx-devel=22.1
  - pkg-config
  - shellcheck=0.11
  - xdotool
