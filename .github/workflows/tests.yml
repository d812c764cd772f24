name: Tests

on: [push, workflow_dispatch]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - name: Keep line ends as they are committed
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
          cache: pip
      - run: pip install --editable ".[dev]"
      - run: tracemark demo --assignment games
      - run: python -m pytest -n auto --dist worksteal -m "not slow"
        env:
          PYTHONUTF8: "1"  # for the tests' own files; the demo above runs without it
