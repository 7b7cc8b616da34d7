// What a rule module gets from "whetstone". It stays light, because workers and report pages load it too.
export * as z from "zod";
export type { Dice } from "./dice/dice.ts";
export { scriptedDice } from "./dice/scripted-dice.ts";
export { defineSystem, type Model, type System, type Track, type Turn } from "./engine/model/system.ts";
export { diceNotation, named } from "./systems/settings.ts";
