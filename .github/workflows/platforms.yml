# What Linux cannot show: MSVC, Apple's compiler, and Metal. .ci/run is the full suite.
name: Platforms

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  presets:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2022, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: cmake --workflow --preset release
      - run: dist/brazier/bin/brazier check explosion
        if: runner.os == 'Windows'
      - run: build-release/bin/brazier render explosion --time 0.3 -o explosion.png
      - uses: actions/upload-artifact@v5
        with:
          name: explosion-${{ matrix.os }}
          path: explosion.png
      - run: cmake --workflow --preset tests

  run-script:
    runs-on: macos-15
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      # With the system's own bash 3.2.
      - run: /bin/bash ./run unit gpu
      - run: /bin/bash ./run unit particles
