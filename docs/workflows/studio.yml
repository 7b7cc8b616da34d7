# Publishes the studio with GitHub Pages. In the repository's settings, set Pages to deploy from GitHub Actions.
name: Studio
on:
  push:
    branches: [main]

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      # Whetstone comes from the tarball that is committed to this repository.
      - run: npm ci
      # To open on a scenario of your own, name its file after `studio`.
      - run: node_modules/.bin/whetstone studio --out site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5
