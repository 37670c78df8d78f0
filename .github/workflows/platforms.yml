# Runs the tests, and packs the command with the lab, on each platform that a class may use.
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
        # An older Ubuntu, because a program needs a C library as new as the one it was built with.
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup update stable --no-self-update
      - run: cargo test --locked
      - run: python .ci/pack.py
      - uses: actions/upload-artifact@v4
        with:
          name: dicesum-${{ runner.os }}
          path: target/handout/*
          if-no-files-found: error
