name: Balance
on: pull_request

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          # The pull request's merge commit, and its parents: the first is the branch that it goes into.
          fetch-depth: 2
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      # Whetstone comes from the tarball that is committed to this repository.
      - run: npm ci
      - name: Hold the scenarios to their targets and baselines
        run: node_modules/.bin/whetstone check scenarios --junit balance.xml
      - name: Show what this pull request moves, even if it updates the baselines
        if: success() || failure()
        # The step above has made the annotations and given the verdict. This one fails only if it could not compare.
        run: >-
          GITHUB_ACTIONS=false node_modules/.bin/whetstone check scenarios --against HEAD^
          --markdown "$GITHUB_STEP_SUMMARY" || [[ $? == [13] ]]
      - uses: actions/upload-artifact@v7
        if: success() || failure()
        with:
          name: balance
          path: balance.xml
