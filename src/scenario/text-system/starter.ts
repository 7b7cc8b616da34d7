/** What `whetstone init rule` prints: a scenario with a rule of its own, which runs as it is. */
export const RULE_STARTER = `title: How long does it take to master a spell?

# A rule of your own. Change anything, and run the file again.
system:
  name: spell-study
  summary: Study day by day until the insight is enough
  unit: days # what one step is

  # Settings, with their defaults. The scenario below can set, sweep and tune them.
  setup: # who trains
    bonus: { default: 3, min: -5, max: 15, meaning: Added to the d20 }
    tutor: false
  rules: # the rule's own numbers
    difficulty: 15
    needed: 10
    gain: 1d4 # dice: also 4d6kh3, 2d6!, 5d10cs>=8, 4dF, d%

  # What is remembered from one step to the next, with its start.
  state:
    insight: 0

  # What is only added up. Every number in the state is reported too.
  metrics:
    gold: { unit: gp, role: cost, meaning: The tutor's fees }

  # One step, one statement a line. There are also "repeat 3:", "while ...:", "break" and "end step".
  step: |
    if tutor: gold += 5
    roll = 2d20kh1 if tutor else d20    # name a roll to use it twice
    if roll == 1:
      insight = max(0, insight - 1)
      say "a mishap"                    # a line for the diary of one campaign
    else if roll + bonus >= difficulty:
      insight += gain
      say "insight {insight} of {needed}"

  # The goal. "steps: 30" would add a deadline or, with no goal, set the length.
  done: insight >= needed

variants:
  alone: {}
  with a tutor: { setup.tutor: true }

# A setting to sweep, and a design target to check:
# sweep:
#   setup.bonus: 0..8
# expect:
#   - { variant: alone, metric: days, stat: p95, atMost: 30 }
`;
