name: Check

on:
  pull_request:
  push:
    branches: [main]

# This runs the code of a pull request, so it gets no secret and cannot write.
permissions:
  contents: read

concurrency:
  group: check-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - name: Collect the PDFs' checksums
        run: git grep -hoE '[0-9a-fA-F]{64}' -- 'volumes/*/volume.yaml' | sort -u > .git/pdf-checksums
      # No restore-keys: an older cache could hold a PDF that has since been replaced.
      - uses: actions/cache@v5
        with:
          path: |
            volumes/**/*.[pP][dD][fF]
            !volumes/specimen/*
          key: pdfs-${{ hashFiles('.git/pdf-checksums') }}
      # For actionlint, in the repository that holds sgb's own code.
      - if: hashFiles('sgb/edition.py') != ''
        uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /home/runner/.local/bin/micromamba
      - run: .ci/run
