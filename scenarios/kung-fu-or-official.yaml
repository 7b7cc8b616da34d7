# The Kung Fu text makes three complaints about RuneQuest III's experience roll. This puts them to the test,
# with one roll a season.
#
#   Does talent persist?     Compare the gap that a +10 category bonus opens under each rule.
#   Are hard skills slower?  The official roll has no difficulty, so a hard skill is its plain one.
#   Do generalists fade?     A skill that gets no time makes no official roll, and so stays at 30.
title: Do talent and difficulty matter more under Kung Fu than under the official roll?
ask: Sword.rating
system: kung-fu
vars: { start: 30, talent: 0, difficulty: normal, seasons: 40 }
setup:
  seasons: $seasons
  categories: { attack: $talent }
  skills:
    Sword: { rating: $start, category: attack, difficulty: $difficulty }
    Unused: { rating: $start, plan: neglect }
variants:
  Kung Fu: {}
  official:
    extends: rules/runequest-3.yaml
    setup: { name: Sword, rating: $start, rolls: $seasons, bonus: $talent }
sweep:
  vars.talent: [0, 10]
  vars.difficulty: [normal, hard]
labels: { vars.talent: talent, vars.difficulty: difficulty }
expect:
  - {
      name: Without talent a skill stays under 70,
      metric: Sword.rating,
      variant: Kung Fu,
      where: { vars.talent: 0 },
      atMost: 70,
    }
  - name: Talent puts it past 80
    metric: Sword.rating
    variant: Kung Fu
    where: { vars.talent: 10, vars.difficulty: normal }
    atLeast: 80
  - name: A hard skill stays under 60
    metric: Sword.rating
    variant: Kung Fu
    where: { vars.talent: 0, vars.difficulty: hard }
    atMost: 60
  - { name: An unused skill fades, metric: Unused.rating, variant: Kung Fu, atMost: 25 }
baseline: { tolerance: 1% }
