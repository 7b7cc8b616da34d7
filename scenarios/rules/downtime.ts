import { defineSystem, type Model, z } from "whetstone";

const WORKWEEK = 5;

/** The two official ways to learn a language or a tool in D&D 5e. Neither rolls a die. */
export default defineSystem({
  name: "downtime",
  unit: "days",
  setup: z.object({
    intelligenceModifier: z.int().min(-5).max(9).default(0).describe("If positive, it takes as many workweeks off"),
  }),
  rules: z.object({
    version: z
      .enum(["250-days", "workweeks"])
      .default("250-days")
      .describe("250 days at 1 gp a day, or ten workweeks at 25 gp a week"),
  }),
  metrics: { gold: { meaning: "Gold spent", unit: "gp", counted: true, role: "cost" } },
  model({ setup, rules }): Model<{ day: number }> {
    const weekly = rules.version === "workweeks";
    const days = weekly ? WORKWEEK * (10 - Math.max(0, setup.intelligenceModifier)) : 250;
    return {
      start: () => ({ day: 0 }),
      step(state, _dice, turn) {
        if (!weekly) turn.count("gold", 1);
        else if (state.day % WORKWEEK === 0) turn.count("gold", 25);
        state.day++;
      },
      done: (state) => state.day === days,
    };
  },
});
