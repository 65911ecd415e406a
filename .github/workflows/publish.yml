# Publishes the editions and EPUBs that differ from the press. To turn it on, make an environment named "press" under
# Settings > Environments, limit it to the branch main, and give it the secrets OMP_URL and OMP_TOKEN.
name: Publish

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

# Two runs at once could both create the same galley.
concurrency:
  group: publish
  cancel-in-progress: false

jobs:
  publish:
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    environment: press
    steps:
      - uses: actions/checkout@v6
        with:
          # Running an old job again must not bring old editions back.
          ref: main
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - run: pip install -c constraints.txt -e .
      - name: Check the editions
        run: |
          if [ -d output ]; then sgb-html check; fi
      - name: Upload
        # Named, so that a failure on the left of a pipe fails the step.
        shell: bash
        env:
          OMP_URL: ${{ secrets.OMP_URL || vars.OMP_URL }}
          OMP_TOKEN: ${{ secrets.OMP_TOKEN }}
          OMP_TOKEN_IN_URL: ${{ vars.OMP_TOKEN_IN_URL }}
          OMP_TIMEOUT: ${{ vars.OMP_TIMEOUT }}
        run: |
          if [ -z "$OMP_URL" ]; then
            echo "No press is configured, so nothing was published. Set OMP_URL and OMP_TOKEN in the environment named press." |
              tee -a "$GITHUB_STEP_SUMMARY"
            exit 0
          fi
          status=0
          sgb-html upload --replace 2>&1 | tee "$RUNNER_TEMP/upload.txt" || status=$?
          # Indented, the report is shown as it is, and nothing in it is read as Markdown.
          { printf '## Plan and result\n\n'; sed 's/^/    /' "$RUNNER_TEMP/upload.txt"; } >> "$GITHUB_STEP_SUMMARY"
          exit "$status"
