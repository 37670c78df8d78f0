# Runs the tests, a quick benchmark and the lab, and packs the archive, on each platform that a class may use.
name: platforms

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test-and-pack:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup update stable --no-self-update
      - run: cargo test --locked
      - run: cargo bench --locked -- --quick
      - run: python .ci/lab.py target/debug/dicesum
      - run: python .ci/pack.py
      - uses: actions/upload-artifact@v7
        with:
          name: dicesum-${{ runner.os }}-${{ runner.arch }}
          path: target/handout/*
          if-no-files-found: error
