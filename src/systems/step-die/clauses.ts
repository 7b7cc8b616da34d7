import type { ClauseDeclaration } from "../../engine/model/clause.ts";
import type { StepDie } from "./settings.ts";

const day = {
  reads: {
    die: { meaning: "The sides of today's die" },
    faces: { meaning: "How many of its top faces succeed today" },
    rolls: { meaning: "2 with the teacher's reroll, else 1" },
    taught: { type: "boolean", meaning: "Whether the teacher helps today" },
    modifier: { meaning: "The ability modifier for what is being learned" },
    proficiency: { meaning: "The proficiency bonus" },
  },
  changes: {
    rung: {
      type: "whole",
      min: 1,
      max: ({ rules }) => rules.ladder.length,
      meaning: "The place on the ladder, from 1",
    },
    marks: { type: "whole", min: 0, meaning: "The Training Successes so far" },
  },
  counts: ["gold", "hours"],
} satisfies Partial<ClauseDeclaration<StepDie>>;

const success = { type: "boolean", meaning: "Whether the Training Check succeeds" } as const;

export const clauses = {
  check: {
    meaning: "The day's Training Check",
    text: "roll = (rolls)d(die)kh1\nsuccess = roll > die - faces",
    ...day,
    sets: { success },
  },
  after: { meaning: "The day's end", ...day, reads: { ...day.reads, success } },
} satisfies Record<string, ClauseDeclaration<StepDie>>;
