import type { ClauseDeclaration } from "../../engine/model/clause.ts";

const taught = { type: "boolean", meaning: "Whether this attempt is made with the teacher" } as const;

const attempt = {
  changes: {
    value: { type: "whole", min: 0, meaning: "The characteristic's score" },
    skill: { type: "whole", min: 0, meaning: "The skill's percentage" },
  },
  counts: ["weeks", "silver"],
} satisfies Partial<ClauseDeclaration>;

export const clauses = {
  test: {
    meaning: "The skill test",
    text: "roll = d100\nsuccess = roll <= automatic or (roll <= chance and roll <= 100 - automatic)",
    reads: { chance: { meaning: "The skill with the teacher's bonus, or less the solo penalty" }, taught },
    sets: { success: { type: "boolean", meaning: "Whether the test is passed" } },
    ...attempt,
  },
  increase: {
    meaning: "The roll to beat the score",
    text: "total = dice + bonus",
    reads: { bonus: { meaning: "The critical score of the teacher's Teaching, or 0 alone" }, taught },
    sets: { total: { type: "whole", meaning: "What must exceed the score" } },
    ...attempt,
  },
  failure: {
    meaning: "The consolation, after an attempt that raises nothing",
    text: "skill += consolation",
    reads: { taught },
    ...attempt,
  },
  after: {
    meaning: "The attempt's end",
    reads: { taught, raised: { type: "boolean", meaning: "Whether this attempt raised the score" } },
    ...attempt,
  },
} satisfies Record<string, ClauseDeclaration>;
