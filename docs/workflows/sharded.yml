name: Long run
on: workflow_dispatch

permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: npm ci
      - run: >-
          node_modules/.bin/whetstone run scenarios/crowded-budget.yaml --trials 1e9
          --shard ${{ matrix.shard }}/4 --json > shard-${{ matrix.shard }}.json
      - uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.json

  merge:
    needs: shard
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: npm ci
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          merge-multiple: true
      - run: node_modules/.bin/whetstone merge shard-*.json --out report
      - uses: actions/upload-artifact@v7
        with:
          name: report
          path: report
