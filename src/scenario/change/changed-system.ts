import type { Clause, ClauseDeclaration } from "../../engine/model/clause.ts";
import type { Settings, System } from "../../engine/model/system.ts";
import { checkStatements } from "../../language/compile.ts";
import type { Name } from "../../language/scope.ts";
import { parseBlock } from "../../language/syntax/parse.ts";
import { caseless, listed } from "../../words.ts";
import { Problems, ScenarioRefusal } from "../problems.ts";
import { textsIn } from "../syntax/node.ts";
import { settleKinds } from "../text-system/starts.ts";
import type { Change } from "./change.ts";
import { type CompiledClause, clauseNames, compileClause } from "./compile-clause.ts";
import { ownFieldsOf, withOwnState } from "./own-state.ts";
import { playOf } from "./play-clause.ts";
import { settingNamesOf } from "./setting-names.ts";

function bookClause(name: string, declaration: ClauseDeclaration, settings: Settings, names: Name[]): CompiledClause {
  const source = { text: declaration.text ?? "", at: `the clause ${name}` };
  return compileClause(source, [...clauseNames(declaration, settings), ...names]);
}

const inputsOf = ({ reads }: CompiledClause) =>
  [...reads].flatMap(({ role, name }) => (role === "input" ? [name] : []));

const bookInputs = new WeakMap<ClauseDeclaration, string[]>();

/** A clause that ignores an input may have dropped a part of the rule by accident. */
function notesOnInputs(
  name: string,
  changed: CompiledClause,
  declaration: ClauseDeclaration,
  book: () => CompiledClause,
) {
  const { reads } = declaration;
  const original = bookInputs.get(declaration) ?? inputsOf(book());
  bookInputs.set(declaration, original);
  const ignored = original.filter((input) => !inputsOf(changed).includes(input));
  const told = ignored.map(
    (input) => `\`${input}\` (${reads?.[input].meaning.replace(/^\p{Lu}(?!\p{Lu})/u, (first) => first.toLowerCase())})`,
  );
  return told.length > 0
    ? [`The changed clause \`${name}\` ignores ${listed(told, "and")}, which the original reads.`]
    : [];
}

/** A clause as the book has it, which is compiled only if the rule plays it. */
function unchanged(name: string, declaration: ClauseDeclaration, system: System, settings: Settings): Clause {
  const clause: Clause = {
    changed: false,
    play(...given) {
      const { names, values } = settingNamesOf(system, settings);
      clause.play = playOf(bookClause(name, declaration, settings, names), declaration, values);
      return clause.play(...given);
    },
  };
  return clause;
}

type Clauses = Record<string, Clause>;

function withChange(
  system: System,
  settings: Settings,
  book: Clauses,
  change: Change,
  isWanted?: (key: string) => boolean,
): System {
  const clauses = { ...book };
  const { names, values } = settingNamesOf(system, settings, isWanted);
  const fields = change.state.length > 0 ? ownFieldsOf(change.state, system, names) : [];
  const own = fields.map(({ variable }) => variable);
  const scopeOf = (declaration: ClauseDeclaration) => [...clauseNames(declaration, settings), ...own, ...names];
  settleKinds(
    fields,
    Object.entries(system.clauses ?? {}).map(([name, declaration]) => () => {
      const source = change.clauses.get(name);
      return source && checkStatements(parseBlock(source), { names: scopeOf(declaration) }, source);
    }),
  );
  const problems = new Problems();
  const notes: string[] = [];
  for (const [name, declaration] of Object.entries(system.clauses ?? {})) {
    const source = change.clauses.get(name);
    const compiled = source && problems.during(() => compileClause(source, scopeOf(declaration)));
    if (!compiled) continue;
    clauses[name] = { changed: true, play: playOf(compiled, declaration, values) };
    notes.push(...compiled.notes);
    notes.push(
      ...notesOnInputs(name, compiled, declaration, () =>
        bookClause(name, declaration, settings, settingNamesOf(system, settings).names),
      ),
    );
  }
  problems.refuseIfAny();

  const chances = own.filter(({ type }) => type === "boolean").map(({ name }) => [name, { odds: true, boolean: true }]);
  return {
    ...system,
    metrics: { ...system.metrics, ...Object.fromEntries(chances) },
    model(settings) {
      const model = system.model(settings, clauses);
      const tracks =
        "tracks" in model
          ? { tracks: model.tracks.map((track) => withOwnState(track, fields, values)) }
          : withOwnState(model, fields, values);
      return { ...model, ...tracks, notes: [...(model.notes ?? []), ...new Set(notes)] };
    },
  };
}

/** The system as one case has it, with its clauses filled in. Throws a `ScenarioRefusal` with the mistakes of `change`. */
export function changedSystem(system: System, settings: Settings, change?: Change): System {
  if (!system.clauses) return system;
  const declared = Object.entries(system.clauses);
  const book = Object.fromEntries(declared.map(([name, one]) => [name, unchanged(name, one, system, settings)]));
  if (!change) return { ...system, model: (settings) => system.model(settings, book) };
  // Naming every setting for every case would cost more than the clause. Only a mistake's suggestion needs them all.
  const written = caseless(
    [...change.clauses.values(), ...change.state.map(({ value }) => value)].flatMap(textsIn).join(),
  );
  try {
    return withChange(system, settings, book, change, (key) => written.includes(caseless(key)));
  } catch (error) {
    if (!(error instanceof ScenarioRefusal)) throw error;
    return withChange(system, settings, book, change);
  }
}
