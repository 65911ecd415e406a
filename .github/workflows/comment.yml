# Keeps one comment on each pull request up to date with the report of review.yml. It may write, so it checks
# nothing out and runs nothing from the pull request: the report is only text, and GitHub's own record of
# the run says which pull request it belongs to.
name: Comment

on:
  workflow_run:
    workflows: [Review]
    types: [completed]

permissions: {}

concurrency:
  group: comment-${{ github.event.workflow_run.head_repository.full_name }}-${{ github.event.workflow_run.head_branch }}

jobs:
  comment:
    if: github.event.workflow_run.event == 'pull_request' && contains(fromJSON('["success", "failure"]'), github.event.workflow_run.conclusion)
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      actions: read
      pull-requests: write
    steps:
      - if: github.event.workflow_run.conclusion == 'success'
        uses: actions/download-artifact@v7
        with:
          name: changes
          path: ${{ runner.temp }}/changes
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}
      - uses: actions/github-script@v8
        with:
          script: |
            const run = context.payload.workflow_run;
            const mark = "<!-- sgb-html diff -->";
            const report = run.conclusion === "success"
              ? require("fs").readFileSync(`${process.env.RUNNER_TEMP}/changes/comment.md`, "utf8").slice(0, 62000)
              : "The report on the editions could not be made.";
            const body = `${mark}\nFrom the code of this pull request at ${run.head_sha}. ` +
              `[The run](${run.html_url}) has a longer report, and the whole of it to download.\n\n${report}`;

            // For a fork, the event does not name the pull request. After a newer push, none matches.
            const head = `${run.head_repository.owner.login}:${run.head_branch}`;
            const pulls = await github.paginate(github.rest.pulls.list, {...context.repo, state: "open", head});
            for (const pull of pulls.filter((pull) => pull.head.sha === run.head_sha)) {
              const issue = {...context.repo, issue_number: pull.number};
              const comments = await github.paginate(github.rest.issues.listComments, issue);
              const ours = comments.find((c) => c.user?.login === "github-actions[bot]" && c.body.startsWith(mark));
              if (ours) {
                await github.rest.issues.updateComment({...context.repo, comment_id: ours.id, body});
              } else if (!/^Nothing has changed since/m.test(report)) {
                await github.rest.issues.createComment({...issue, body});
              }
            }
