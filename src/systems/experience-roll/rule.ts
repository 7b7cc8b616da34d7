import type { Dice } from "../../dice/dice.ts";
import { defineSystem, type Model } from "../../engine/model/system.ts";
import { check, complete, loneDie, rules, setup, unitOf } from "./settings.ts";

export const experienceRoll = defineSystem({
  name: "experience-roll",
  summary: "The official rule of RuneQuest, Mythras, Call of Cthulhu and their kin: roll over a skill to improve it",
  unit: "rolls",
  setup,
  rules,
  check,
  complete,
  metrics: {
    rolls: { better: "lower", meaning: "Experience rolls made" },
    rating: { meaning: "The skill's rating, as NAME.rating", label: "", unit: unitOf, better: "higher" },
  },
  model(settings): Model<{ rating: number }> {
    const { setup, rules } = complete(settings);
    const { target, floor = -Infinity, maximum = Infinity } = setup;
    const bands = typeof rules.gain === "string" ? [{ gain: rules.gain }] : rules.gain;
    const gainAt = (rating: number) => bands.find(({ upTo = rating }) => upTo >= rating)?.gain ?? 0;
    const sides = loneDie(rules.roll);

    function improves(rating: number, dice: Dice): boolean {
      if (rules.needs === "nothing") return true;
      const toBeat = Math.min(rating, rules.ceiling ?? rating);
      const highestFailure = toBeat - setup.bonus - (rules.needs === "at-least" ? 1 : 0);
      return sides ? !dice.chance(highestFailure, sides) : dice.sum(rules.roll) > highestFailure;
    }

    return {
      name: setup.name,
      steps: setup.rolls,
      start: () => ({ rating: setup.rating }),
      step(state, dice, turn) {
        const success = improves(state.rating, dice);
        if (success) turn.say?.("a success");
        const gain = dice.sum(success ? gainAt(state.rating) : rules.consolation);
        const before = state.rating;
        state.rating = Math.min(Math.max(before + gain, floor), maximum);
        if (state.rating !== before) turn.say?.(`the rating is now ${state.rating}`);
      },
      done: target === undefined ? undefined : (state) => state.rating >= target,
      measure: ({ rating }) => ({ rating }),
    };
  },
});
