name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run

  # The slow tests and those of real windows need Linux, and are in the job above.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup update --no-self-update stable
      - run: cargo test --locked --no-fail-fast
      - name: Test the SDL window, with SDL from Homebrew
        if: runner.os == 'macOS' && !cancelled()
        run: |
          brew install sdl2
          LIBRARY_PATH="$(brew --prefix)/lib" cargo test --locked --package tilehop-sdl2
      - name: Test the SDL window, with SDL built from source
        if: runner.os == 'Windows' && !cancelled()
        run: cargo test --locked --package tilehop-sdl2 --features bundled
