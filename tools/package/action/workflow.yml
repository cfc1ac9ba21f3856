# For .github/workflows/ of a project that has mcrun's repository as a submodule, in mcrun/.
name: End-to-end tests

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
          persist-credentials: false
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
      - uses: ./mcrun/tools/package/action
        with:
          scenarios: scenarios
          options: |
            --timeout=120
          evidence: mcrun-results
      - name: Keep the evidence
        if: always()
        uses: actions/upload-artifact@v4
        with:
          name: mcrun-results
          path: mcrun-results
