import { caseless, isSameName, quoted, someOf, suggestion } from "../../words.ts";
import { FUNCTIONS, type Name, type Scope, type Variable } from "../scope.ts";
import { mistake } from "../source.ts";
import type { Placed } from "../syntax/tree.ts";
import { LIST_FUNCTIONS } from "./lists.ts";

/** The names that some text can reach, as checking moves through it. */
export class Names {
  private readonly byName = new Map<string, Name>();
  readonly read = new Set<Name>();
  /** What some decision sees, which the scenario may read. */
  readonly shown = new Set<Name>();
  /** The own names and results that are sure to have a value here. */
  set = new Set<Variable>();
  /** Own names that the text sets somewhere, in lower case. */
  readonly coming = new Set<string>();

  constructor(readonly scope: Scope) {
    for (const name of scope.names) if (!this.find(name.name)) this.add(name);
  }

  add(name: Name): void {
    this.byName.set(caseless(name.name), name);
  }

  find(typed: string): Name | undefined {
    return this.byName.get(caseless(typed));
  }

  all(): Name[] {
    return [...this.byName.values()];
  }

  /** What a player knows here. */
  seen(): Variable[] {
    return this.all().filter(
      (name): name is Variable => name.role === "state" || name.role === "variable" || this.set.has(name as Variable),
    );
  }

  /** The definitions that take values. */
  functions(): string[] {
    return this.all().flatMap((name) => (name.role === "definition" && name.parameters ? [name.name] : []));
  }

  /** The name that is read at `place`. */
  reading(typed: string, place: Placed): Exclude<Name, { role: "barred" }> {
    const name = this.find(typed);
    if (
      name ? (name.role === "own" || name.role === "result") && !this.set.has(name) : this.coming.has(caseless(typed))
    )
      mistake(
        place,
        `${quoted(typed)} may not be set yet when it is read here. Give it a value first, outside any \`if\` or loop. To keep it from step to step, put it in \`state\`.`,
      );
    if (!name) return mistake(place, this.unknown(typed));
    if (name.role === "barred") mistake(place, `${quoted(typed)} ${name.reason}`);
    if (name.role === "count")
      mistake(
        place,
        `${quoted(typed)} is a counted metric, which cannot be read. What must be read goes in \`state\`.`,
      );
    this.read.add(name);
    return name;
  }

  unknown(typed: string): string {
    const start = `unknown name ${quoted(typed)}.`;
    if (FUNCTIONS.some((word) => word === caseless(typed))) return `${typed} is a function. Write ${typed}(…).`;
    if (/^(yes|no|on|off)$/i.test(typed)) return `${start} Write true or false.`;
    const usable = this.all().filter(({ role }) => role !== "barred" && (role !== "member" || typed.includes(".")));
    const words = usable.flatMap((name) => ("options" in name && name.options) || []);
    if (words.some((word) => isSameName(word, typed))) return `${start} Put a word in quotes: "${typed}".`;
    const names = usable
      .map(({ name }) => name)
      .filter((name) => !/^(setup|rules)\./.test(name) || typed.includes("."));
    if (typed.includes(".")) names.sort((a, b) => +b.includes(".") - +a.includes("."));
    const near = suggestion(typed, names);
    if (near) return start + near;
    const fields = usable.flatMap((name) =>
      name.role === "member" && Array.isArray(name.members) ? name.variable.name : [],
    );
    if (fields.length > 0)
      return `${start} Of a member, only its state and settings can be read: ${someOf(
        fields.filter((field) => field !== "name"),
        12,
      )}.`;
    if (Object.hasOwn(LIST_FUNCTIONS, caseless(typed)))
      return `${start} The function is written as in ${LIST_FUNCTIONS[caseless(typed)].usage}.`;
    const [, count, die] = /^(.*?)(d\d+)/i.exec(typed) ?? [];
    if (count === "") return `${start} Dice are written like 4d6kh3, 2d6ro1, 2d6! or 5d10cs>=8.`;
    if (count && this.find(count)) return `${start} For a computed number of dice, write (${count})${die}.`;
    if (/^d/i.test(typed) && this.find(typed.slice(1)))
      return `${start} For a computed die, write d(${typed.slice(1)}).`;
    return `${start}${names.length > 0 ? ` Known here: ${someOf(names, 12)}.` : ""} If it is a word, put it in quotes.`;
  }
}
