import { grouped } from "../words.ts";

/** How the command and the page tell of a long solve. */
export const solvingText = (states: number): string => `Solving: ${grouped(states)} states`;
