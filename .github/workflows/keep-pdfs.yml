# GitHub drops a cache that nobody has used for seven days. The next check would then download every PDF.
name: Keep the PDFs

on:
  schedule:
    - cron: "17 3 * * 1,4"

permissions: {}

jobs:
  keep:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      # As in check.yml.
      - uses: actions/cache/restore@v5
        with:
          path: .cache/pdfs
          key: pdfs-
          restore-keys: pdfs-
