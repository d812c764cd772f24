# Set the repository variable TRACEMARK_SOURCE to what you give `pip install` to get Tracemark:
# a Git address, or a wheel in this repository. Add the assignment's `packages` after it.
name: Audit

on: [push, workflow_dispatch]

permissions:
  contents: read

jobs:
  audit:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - name: Install Tracemark
        env:
          TRACEMARK_SOURCE: ${{ vars.TRACEMARK_SOURCE }}
        run: |
          read -ra sources <<< "${TRACEMARK_SOURCE:?set this repository variable, as the top of audit.yml says}"
          pip install "${sources[@]}"
      - run: tracemark audit . --secrets 3 --secret audit
