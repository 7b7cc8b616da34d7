import { RuleFault, TooLarge } from "../../errors.ts";
import { placeText } from "../../place.ts";
import type { Variable } from "../scope.ts";
import { cited, Mistake } from "../source.ts";
import type { Placed, Value } from "../syntax/tree.ts";
import { RUNTIME, shown } from "./runtime.ts";

export type Values = Record<string, Value | null | undefined>;

/** What ties compiled text to one case. */
export interface Binding {
  settings?: Values;
  /** The field of the state that holds a variable, where that is not its key. */
  fieldOf?(variable: Variable): string;
  /** Whose text it is, where several share one state. It prefixes decisions and lines of the diary. */
  owner?: string;
}

export const keyOf = ({ key, name }: Variable): string => key ?? name;

/** V8 shares what it learns between functions of equal source, so each is given a number of its own. */
let written = 0;

/** The same text, as V8 keeps it for a key. Any other copy of it makes every use of the key a slow one. */
const asKey = (text: string): string => Object.keys({ [text]: 0 })[0];

/** A function that gives each reader's number under its key. One loop for all keys is several times as slow. */
export function recordOf<From>(
  readers: { key: string; read(from: From): Value }[],
): (from: From) => Record<string, number> {
  const parts = readers.map((_, index) => `const { key: k${index}, read: r${index} } = readers[${index}];`);
  const entries = readers.map((_, index) => `found[k${index}] = +r${index}(from);`);
  return new Function(
    "readers",
    `${parts.join("")} return (from) => { const found = {}; ${entries.join("")} return found; }; // ${written++}`,
  )(readers.map(({ key, read }) => ({ key: asKey(key), read })));
}

const MOST_SHOWN = 12;

/** A fault or a limit that was met in play, with its line and the state. */
export function located(error: unknown, place: Placed, state: Values, inputs: Values, owner?: string): unknown {
  if (error instanceof TooLarge)
    return new TooLarge(`${error.message}, in ${cited(place)}${place.at ? ` at ${placeText(place.at)}` : ""}`);
  if (!(error instanceof RuleFault)) return error;
  const known = Object.entries({ ...state, ...inputs }).filter(
    ([name, value]) => !name.startsWith("\0") && value != null,
  );
  const values = known.slice(0, MOST_SHOWN).map(([name, value]) => `${name} ${shown(value as Value)}`);
  const then =
    values.length > 0 ? ` The state was: ${values.join(", ")}${known.length > MOST_SHOWN ? ", …" : ""}.` : "";
  return new Mistake(
    place.at,
    `in ${cited(place)}${owner ? ` for ${owner}` : ""}, ${error.message.replace(/[^?]$/, "$&.")}${then}`,
  );
}

/**
 * A function being written in JavaScript. Nothing that a user typed reaches its source, which holds only numbers and
 * names made here: words, keys and all else are handed in as constants.
 */
export class Program {
  private readonly makers: ((binding: Binding) => unknown)[] = [];
  private readonly constants = new Map<unknown, string>();
  private readonly declarations: string[] = [];
  private readonly places: Placed[] = [];
  private names = 0;

  /** A name that is not yet in use. */
  name(): string {
    return `n${this.names++}`;
  }

  /** The name of a value that depends on the case. Equal `identity` gives the same name. */
  bound(identity: unknown, make: (binding: Binding) => unknown): string {
    if (!this.constants.has(identity)) this.constants.set(identity, `c${this.makers.push(make) - 1}`);
    return this.constants.get(identity) as string;
  }

  constant(value: unknown): string {
    return this.bound(value, () => value);
  }

  literal(value: unknown): string {
    return typeof value === "number" || typeof value === "boolean" ? `(${value})` : this.constant(value);
  }

  /** The name of a value that is worked out once for each case. */
  declared(code: string): string {
    const name = this.name();
    this.declarations.push(`const ${name} = ${code};`);
    return name;
  }

  /** A number for a place. Faults are blamed on the one that `line` holds. */
  place(place: Placed): number {
    return this.places.push(place) - 1;
  }

  /** Code that reads or writes a variable that outlives a call. */
  stored(variable: Variable): string {
    const key = keyOf(variable);
    if (variable.role === "setting") return this.bound(variable, ({ settings }) => settings?.[key]);
    if (variable.role === "state")
      return `state[${this.bound(variable, ({ fieldOf }) => asKey(fieldOf?.(variable) ?? key))}]`;
    return `values[${this.constant(asKey(key))}]`;
  }

  /** Makes `(state, values, dice, turn) => { body }` for each binding. A fault tells the `inputs` with the state. */
  finish<Compiled>(body: string, inputs: Variable[]): (binding: Binding) => Compiled {
    const blame = this.bound(this, ({ owner }) => (error: unknown, line: number, state: Values, values: Values) => {
      const given = Object.fromEntries(inputs.map((input) => [input.name, values[keyOf(input)]]));
      return located(error, this.places[line], state, given, owner);
    });
    const make = new Function(
      ...Object.keys(RUNTIME),
      "constants",
      `"use strict"; // ${written++}
      ${this.makers.map((_, index) => `const c${index} = constants[${index}];`).join("\n")}
      ${this.declarations.join("\n")}
      return (state, values, dice, turn) => {
        let line = 0;
        try { ${body} } catch (error) { throw ${blame}(error, line, state, values); }
      };`,
    );
    return (binding) =>
      make(
        ...Object.values(RUNTIME),
        this.makers.map((maker) => maker(binding)),
      );
  }
}
