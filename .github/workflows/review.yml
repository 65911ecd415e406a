# Says what a pull request changes in the editions. It runs the pull request's code, which may come from a
# fork, so it has no secret and may write nothing. comment.yml posts its report.
name: Review

on: pull_request

permissions:
  contents: read

concurrency:
  group: review-${{ github.ref }}
  cancel-in-progress: true

jobs:
  diff:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          # The merge commit and its parents, of which the first is the base.
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - run: pip install -c constraints.txt -e .
      - name: Say what has changed
        # GitHub takes 1 MiB in a job summary and 65,536 characters in a comment.
        run: |
          git branch --force "$GITHUB_BASE_REF" HEAD^1
          mkdir -p output "$RUNNER_TEMP/changes"
          sgb-html diff "$GITHUB_BASE_REF" --format markdown --limit 1000000 >> "$GITHUB_STEP_SUMMARY"
          sgb-html diff "$GITHUB_BASE_REF" --format markdown --limit 60000 > "$RUNNER_TEMP/changes/comment.md"
          sgb-html diff "$GITHUB_BASE_REF" --format html > "$RUNNER_TEMP/changes/changes.html"
      - uses: actions/upload-artifact@v6
        with:
          name: changes
          path: ${{ runner.temp }}/changes
          retention-days: 30
