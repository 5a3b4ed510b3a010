name: Checks

on: [push, pull_request]

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: bash .ci/run

  desktop:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: macos-latest, windows: cocoa }
          - { os: windows-latest, windows: windows }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install -e ".[dev]"
      - run: pytest
      - run: ruff check .
      - run: ruff format --check .
      - run: mypy --platform linux
      - run: lint-imports
      - run: python scripts/try_install.py
      - name: The journeys, in a real window
        run: pytest tests/journeys
        env:
          QT_QPA_PLATFORM: ${{ matrix.windows }}
