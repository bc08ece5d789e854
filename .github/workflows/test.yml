name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install bubblewrap socat
      - if: runner.os == 'Linux'
        run: xvfb-run --auto-servernum npm run test:all
      - if: runner.os == 'macOS'
        run: npm run test:all
      # The UI tests need code-server, which has no Windows build.
      - if: runner.os == 'Windows'
        run: npm test -- lint format types unit office contract upgrade oldest live package host
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: test-results-${{ matrix.os }}
          path: test-results
