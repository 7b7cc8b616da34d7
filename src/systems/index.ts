import type { System } from "../engine/model/system.ts";
import { characteristic } from "./characteristic/rule.ts";
import { experienceRoll } from "./experience-roll/rule.ts";
import { kungFu } from "./kung-fu/rule.ts";
import { stepDie } from "./step-die/rule.ts";

export const BUILT_IN = new Map<string, System>(
  [stepDie, characteristic, kungFu, experienceRoll].map((system): [string, System] => [system.name, system]),
);
