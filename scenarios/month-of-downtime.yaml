# A starting point for `tune`: the table wants a language to take about a month. The rules as written take
# two, so this file makes two faces of each die succeed. Try others:
#   whetstone tune month-of-downtime.yaml --vary rules.range=1..4 --vary rules.successes=1..4
title: Does a language take about a month of downtime?
ask: [days, unluckiest of four]
system: step-die
rules: { range: 2, successes: 2 }
metrics:
  luckiest of four: { of: days, party: 4, take: min }
  unluckiest of four: { of: days, party: 4, take: max }
  gap: { of: days, party: 4, take: spread }
labels: { unluckiest of four: the slowest of a party of four }
expect:
  - { name: A median of 30 days, metric: days, stat: p50, between: [29, 31] }
  - { name: 95% done within 60, metric: days, stat: p95, atMost: 60 }
baseline: { tolerance: 1% }
