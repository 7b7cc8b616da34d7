import { RuleFault, TooLarge } from "../../errors.ts";
import { placeText } from "../../place.ts";
import type { Variable } from "../scope.ts";
import { cited, Mistake } from "../source.ts";
import type { Placed, Value } from "../syntax/tree.ts";
import { RUNTIME, shown } from "./runtime.ts";

export type Values = Record<string, Value | null | undefined>;

export const keyOf = ({ key, name }: Variable): string => key ?? name;

const MOST_SHOWN = 12;

/** A fault or a limit that was met in play, with its line and the state. `owner` is whose turn it was. */
export function located(error: unknown, inPlay: Placed, state: Values, owner?: string): unknown {
  if (error instanceof TooLarge)
    return new TooLarge(`${error.message}, in ${cited(inPlay)}${inPlay.at ? ` at ${placeText(inPlay.at)}` : ""}`);
  if (!(error instanceof RuleFault)) return error;
  const place = "place" in error ? (error.place as Placed) : inPlay;
  const known = Object.entries(state).filter(([, value]) => value != null);
  const values = known.slice(0, MOST_SHOWN).map(([name, value]) => `${name} ${shown(value as Value)}`);
  const then =
    values.length > 0 ? ` The state was: ${values.join(", ")}${known.length > MOST_SHOWN ? ", …" : ""}.` : "";
  return new Mistake(
    place.at,
    `in ${cited(place)}${owner ? ` for ${owner}` : ""}, ${error.message.replace(/[^?]$/, "$&.")}${then}`,
  );
}

const MOST_KEPT = 256;
/** By source. The cases of a sweep mostly differ only in their constants. */
const factories = new Map<string, (...given: unknown[]) => unknown>();
let unique = 0;

/**
 * JavaScript that is being written. Nothing that a user typed reaches its source, which holds only numbers and names
 * made here: words, keys and all else are handed in as constants.
 */
export class Code {
  readonly places: Placed[] = [];
  private readonly constants: unknown[] = [];
  private readonly constantNames = new Map<unknown, string>();
  private readonly declarations: string[] = [];
  private temporaries: string[] = [];
  private names = 0;

  /** Code that `isHot` has its numbers written in, and shares nothing that V8 learns with other code. */
  constructor(private readonly isHot = false) {}

  /** A name that is not yet in use. */
  name(): string {
    return `n${this.names++}`;
  }

  /** A variable of the function that is being written. */
  temporary(): string {
    this.temporaries.push(this.name());
    return this.temporaries[this.temporaries.length - 1];
  }

  constant(value: unknown): string {
    const isNumber = typeof value === "number";
    if (typeof value === "boolean" || (isNumber && this.isHot)) return `(${value})`;
    const name = this.constantNames.get(value) ?? `c${this.constants.push(value) - 1}`;
    // Numbers that happen to be equal in one case would give it a source of its own.
    if (!isNumber) this.constantNames.set(value, name);
    return name;
  }

  /** The name of a value that is worked out once. */
  declared(code: string): string {
    const name = this.name();
    this.declarations.push(`const ${name} = ${code};`);
    return name;
  }

  /** Code that has faults blamed on this place. */
  here(place: Placed): string {
    if (this.places.at(-1) !== place) this.places.push(place);
    return `line = ${this.places.length - 1};`;
  }

  arrow(parameters: string, write: () => string): string {
    const outer = this.temporaries;
    this.temporaries = [];
    const body = write();
    const own = this.temporaries.map((name) => `let ${name} = 0;`).join(" ");
    this.temporaries = outer;
    return `(${parameters}) => { ${own}\n${body}\n}`;
  }

  /** The value of some code. */
  run<T>(code: string): T {
    const source = `"use strict"; // ${this.isHot ? unique++ : ""}
      const [${this.constants.map((_, index) => `c${index}`)}] = constants;
      const { ${Object.keys(RUNTIME)} } = runtime;
      ${this.declarations.join("\n")}
      return ${code};`;
    let factory = factories.get(source);
    if (!factory) {
      factory = new Function("constants", "runtime", source) as (...given: unknown[]) => unknown;
      if (factories.size === MOST_KEPT) factories.clear();
      if (!this.isHot) factories.set(source, factory);
    }
    return factory(this.constants, RUNTIME) as T;
  }
}
