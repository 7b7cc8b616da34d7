import type { ClauseDeclaration } from "../../engine/model/clause.ts";

const skill = {
  changes: {
    rating: { type: "whole", min: 0, meaning: "The skill's rating" },
    peak: { type: "whole", min: 0, meaning: "Its highest rating so far, which rises with the rating" },
  },
  objection({ rating, peak, gain = 0 }, given) {
    if (rating + gain < 0) return `gain at ${gain}, which would take the rating below 0`;
    if (peak < given.peak && peak < rating + Math.min(gain, 0)) return `peak at ${peak}, which is below the rating`;
    return undefined;
  },
} satisfies Partial<ClauseDeclaration>;

const TRY = `roll = d100
success = roll <= automatic or (roll <= chance and roll <= 100 - automatic)
critical = roll <= max(1, round(chance / 20))
fumble = roll > 100 - max(1, round((100 - max(0, min(100, chance))) / 20))
if not success:
  gain = 0 if fumble else gains.failure
else if rating >= potential:
  gain = gains.criticalAtPotential if critical else gains.atPotential
else:
  gain = gains.critical if critical else gains.success`;

export const clauses = {
  try: {
    meaning: "One try to advance",
    text: TRY,
    reads: {
      chance: { meaning: "Potential less the rating, with difficulty, teacher and culture" },
      potential: { meaning: "The skill's Potential" },
    },
    sets: { gain: { type: "whole", meaning: "What is added to the rating; a loss leaves the peak" } },
    ...skill,
  },
  atrophy: {
    meaning: "A season in which the skill took nothing",
    text: "if d100 <= atrophyChance and rating > lowest:\n  rating = max(lowest, rating - atrophyLoss)",
    reads: { lowest: { meaning: "The skill's floor" } },
    ...skill,
  },
  after: {
    meaning: "The end of the skill's season",
    reads: {
      took: { type: "boolean", meaning: "Whether it took a refresh, a try or maintenance, or wasted a payment" },
    },
    ...skill,
  },
} satisfies Record<string, ClauseDeclaration>;
