import type { System } from "../engine/model/system.ts";
import { messageOf, Refusal, RuleFault, TooLarge } from "../errors.ts";
import type { Mistake } from "../language/source.ts";
import type { Place } from "../place.ts";
import { BUILT_IN } from "../systems/index.ts";
import { transformingLate } from "./schema/transforms.ts";
import type { Mapping } from "./syntax/node.ts";
import { textSystem } from "./text-system/system.ts";

/** A system, with where it came from. */
export interface Rulebook {
  system: System;
  /** A built-in system's name or a module's file, by which another thread can find it. Absent for an object. */
  reference?: string;
  /** The map of a system that is written as text, from which another thread can make it. */
  text?: Mapping;
  /** The names in that text that only a decision sees, each with the mistake that it is if no `play.choose` reads it. */
  unread?: [name: string, Mistake][];
  /** Whether all its code is ours, as it is for rule text too, so that it needs no audit and no watchdog. */
  trusted: boolean;
  /** Runs the system's own code, and turns its faults into refusals that name it. `work` may be begun again. */
  guard<T>(work: () => T): T;
}

/** A built-in system's name, the path of a rule module, a map of rule text, or a system that a program gives. */
export type SystemSource = string | Mapping | System;

/** Finds the system that a scenario refers to. `at` is where it does so. */
export type Library = (source: SystemSource, at: Place) => Rulebook;

/** What to throw for an error that came out of a rule. */
export function blamed(error: unknown, rule: string, trusted: boolean): unknown {
  if (error instanceof Refusal || error instanceof TooLarge) return error;
  if (error instanceof RuleFault)
    return new Refusal(`${rule}: ${error.message}${error.message.endsWith("?") ? "" : "."}`);
  if (trusted) return error;
  const frame =
    error instanceof Error
      ? error.stack?.split("\n").find((line) => line.includes(rule.replace(/^.*[\\/]/, "")))
      : undefined;
  const line = /:(\d+):\d+\)?$/.exec(frame ?? "")?.[1];
  return new Refusal(`${rule}${line ? `:${line}` : ""}: the rule threw an error: ${messageOf(error)}`);
}

export function rulebookOf(system: System, reference?: string): Rulebook {
  const trusted = BUILT_IN.get(system.name) === system;
  return {
    system,
    reference,
    trusted,
    guard(work) {
      try {
        return work();
      } catch (error) {
        throw blamed(error, reference ?? system.name, trusted);
      }
    },
  };
}

function givenRulebook(given: System): Rulebook {
  try {
    return rulebookOf(asSystem(given));
  } catch (error) {
    throw blamed(error, "system", false);
  }
}

function textRulebook(text: Mapping): Rulebook {
  const { system, unread } = textSystem(text);
  return { ...rulebookOf(system), text, unread, trusted: true };
}

/** The built-in systems, systems in text, and whatever `modules` finds for any other reference. */
export function libraryOf(modules: (file: string, at: Place) => Rulebook): Library {
  const known = new Map<SystemSource, Rulebook>(
    [...BUILT_IN].map(([name, system]) => [name, rulebookOf(system, name)]),
  );
  return (source, at) => {
    const isText = typeof source === "object" && "entries" in source;
    // A worker gets a new copy of the text with each task.
    const key = isText ? JSON.stringify(source) : source;
    const rulebook =
      known.get(key) ??
      (isText ? textRulebook(source) : typeof source === "string" ? modules(source, at) : givenRulebook(source));
    known.set(key, rulebook);
    return rulebook;
  };
}

/** Refuses a module's default export unless it can be a system. */
export function asSystem(exported: unknown): System {
  const { name, unit, setup, rules, model } = (exported ?? {}) as Partial<System>;
  if (typeof model !== "function")
    throw new RuleFault("its default export must come from defineSystem, and have a `model`");
  if (typeof name !== "string" || typeof unit !== "string")
    throw new RuleFault('it needs a `name` and a `unit`, such as "days"');
  if (setup?.type !== "object" || (rules && rules.type !== "object"))
    throw new RuleFault("its `setup`, and its `rules` if any, must each be a z.object({ … })");
  return transformingLate(exported as System);
}
