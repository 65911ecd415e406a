# Puts output/, with a search index, on GitHub Pages. To turn it on, choose "GitHub Actions" as the source
# under Settings > Pages.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions: {}

concurrency:
  group: pages

jobs:
  settings:
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      pages: read
    outputs:
      enabled: ${{ steps.pages.outputs.result }}
    steps:
      - id: pages
        uses: actions/github-script@v8
        with:
          script: |
            const site = await github.rest.repos.getPages(context.repo).catch((error) => {
              if (error.status !== 404) throw error;
            });
            const enabled = site?.data.build_type === "workflow";
            if (!enabled) core.notice("Nothing is deployed: under Settings > Pages, the source is not GitHub Actions.");
            return enabled;

  build:
    needs: settings
    if: needs.settings.outputs.enabled == 'true'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - run: pip install -c constraints.txt -e .
      - run: sgb-html check
      # They quote what an edition leaves out, such as the captions of pictures that may not be shown.
      - name: Leave the QA reports out
        run: find output -name '*.qa.json' -delete
      - run: sgb-html serve --index-only
      - uses: actions/upload-pages-artifact@v4
        with:
          path: output

  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
