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
      # The latest cache will do, whatever has changed since: `sgb-html fetch` picks PDFs by their checksums.
      - id: restored
        uses: actions/cache/restore@v5
        with:
          path: .cache/pdfs
          key: pdfs-
          restore-keys: pdfs-
      # For actionlint, in the repository that holds sgb's own code.
      - if: hashFiles('sgb/edition.py') != ''
        uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /home/runner/.local/bin/micromamba
      - run: .ci/run
        env:
          SGB_PDF_CACHE: .cache/pdfs
          OMP_TIMEOUT: ${{ vars.OMP_TIMEOUT }}
      # Also after a failure, so that the next push need not download them again.
      - id: held
        name: Name the cache after the PDFs that it holds
        if: ${{ !cancelled() }}
        run: |
          if pdfs=$(compgen -G '.cache/pdfs/*.pdf'); then
            echo "name=pdfs-$(sort <<<"$pdfs" | sha256sum | cut -c-32)" >> "$GITHUB_OUTPUT"
          fi
      - if: ${{ !cancelled() && steps.held.outputs.name && !startsWith(steps.restored.outputs.cache-matched-key, steps.held.outputs.name) }}
        uses: actions/cache/save@v5
        with:
          path: .cache/pdfs
          key: ${{ steps.held.outputs.name }}-${{ github.run_id }}
