name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      # A newer clippy has new warnings, so the version is fixed.
      - run: rustup default 1.95.0
      - run: .ci/run

  source:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: cargo package --locked
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - name: Install the source distribution, and run it
        run: |
          python3 -m venv "$RUNNER_TEMP/venv"
          "$RUNNER_TEMP/venv/bin/pip" install dist/*.tar.gz
          "$RUNNER_TEMP/venv/bin/rabatka" assign examples/shifts.csv | grep Piotr,Door,2
      - uses: actions/upload-artifact@v4
        with:
          name: source
          path: dist
          if-no-files-found: error

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, platform: linux-x86_64 }
          - { runner: ubuntu-22.04-arm, platform: linux-aarch64 }
          - { runner: macos-latest, platform: macos-aarch64 }
          - { runner: windows-latest, platform: windows-x86_64 }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          # The oldest that the package supports. One abi3 wheel serves all later ones.
          python-version: "3.10"
      - name: Build the binary
        run: cargo install --locked --path crates/rabatka-cli --root binary --no-track
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --release --out dist
          manylinux: auto
      - name: Run both
        run: |
          python -m pip install dist/*.whl
          python -c "import rabatka; assert rabatka.assign([[4, 1], [2, 9]]).total == 3"
          python -m rabatka assign examples/shifts.csv | grep Piotr,Door,2
          binary/bin/rabatka assign examples/shifts.csv | grep Piotr,Door,2
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: |
            dist
            binary/bin
          if-no-files-found: error
