name: Balance
on: pull_request

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.base_ref }}
          path: .base
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      # Whetstone is a development dependency in package.json.
      - run: npm ci
      - name: Hold the scenarios to their targets and baselines
        run: npx whetstone check scenarios --junit balance.xml
      - name: Show what this pull request moves, even if it updates the baselines
        if: always()
        run: |
          npx whetstone check scenarios --against .base --format markdown >> "$GITHUB_STEP_SUMMARY" 2> /dev/null || true
