import yargs, { type Options } from "yargs";
import { Parser } from "yargs/helpers";
import { messageOf, Refusal } from "../errors.ts";
import { WorkerDied } from "../runner/pool.ts";
import { VERSION } from "../version.ts";
import { suggestion, unknownWord } from "../words.ts";
import * as check from "./commands/check.ts";
import * as examples from "./commands/examples.ts";
import * as explain from "./commands/explain.ts";
import * as init from "./commands/init.ts";
import * as merge from "./commands/merge.ts";
import * as run from "./commands/run.ts";
import * as sensitivity from "./commands/sensitivity.ts";
import * as studio from "./commands/studio.ts";
import * as systems from "./commands/systems.ts";
import * as tune from "./commands/tune.ts";
import { expanded } from "./inputs.ts";
import { plainWords } from "./plain-words.ts";
import { tellUser } from "./terminal.ts";

interface Command {
  options: Record<string, Options>;
  /** May give an exit code. */
  handler(given: never): unknown;
  /** Hears of bad input or usage, with the options as far as they were read. */
  onRefusal?(given: never, refusal: Refusal): Promise<void>;
}

const COMMANDS: [usage: string, summary: string, Command][] = [
  ["run <files..>", "Simulate scenarios, print the answer and write a report", run],
  ["explain <file>", "Tell one campaign roll by roll", explain],
  ["sensitivity <file>", "Rank the settings and readings that move a metric", sensitivity],
  ["tune <file> [more..]", "Find the settings that hit a target", tune],
  ["check <files..>", "Hold scenarios, or folders of them, to their targets and baselines", check],
  ["merge <files..>", "Join the shards of a run", merge],
  ["studio [file]", "Write one offline page in which to write, run and share scenarios", studio],
  ["init <system>", "Print a starter scenario", init],
  ["systems [name]", "List the systems, or one system's settings and metrics", systems],
  ["examples [folder]", "Copy the shipped scenarios to a new folder, or print where they are", examples],
];

export const EXIT = { badInput: 2, fault: 70, interrupted: 130 };

const names = COMMANDS.map(([usage]) => usage.split(" ")[0]);
const commandNamed = (name = ""): (typeof COMMANDS)[number] | undefined => COMMANDS[names.indexOf(name)];

function misuse(message: string, first: string | undefined): Refusal {
  const [usage, , command] = commandNamed(first) ?? [];
  if (!command && first && !first.startsWith("-")) return new Refusal(unknownWord("command", first, names));
  const unknown = /^Unknown arguments?: ([^,]+)/.exec(message)?.[1];
  const hint = unknown
    ? suggestion(
        `--${unknown}`,
        Object.keys(command?.options ?? {}).map((name) => `--${name}`),
      )
    : "";
  const cause = message.startsWith("Not enough non-option") ? `Usage: whetstone ${usage}` : message;
  return new Refusal(`${cause}.${hint} See \`whetstone ${command ? `${first} ` : ""}--help\`.`);
}

const parserOf = () =>
  yargs()
    .scriptName("whetstone")
    .usage("Simulate and balance the training rules of tabletop role-playing games.\n\nUsage: $0 <command>")
    .parserConfiguration({
      "parse-numbers": false,
      "parse-positional-numbers": false,
      "camel-case-expansion": false,
      "dot-notation": false,
    })
    .detectLocale(false)
    .demandCommand(1, `Name a command: ${names.join(", ")}`)
    .strict()
    .version(VERSION)
    .alias("h", "help")
    .wrap(Math.min(110, process.stdout.columns ?? 110));

async function parseAndRun(words: string[]): Promise<number> {
  const named = commandNamed(words[0]);
  const parser = parserOf().fail((message, error) => {
    throw message ? misuse(message, words[0]) : error;
  });
  let code = 0;
  // After a named command has run, yargs lays out its whole help, which slows every start. It spares a default command that.
  const isRun = named !== undefined && !words.some((word) => /^(-h|--help|help$)/.test(word));
  for (const [usage, summary, { options, handler }] of isRun ? [named] : COMMANDS)
    parser.command(isRun ? usage.replace(words[0], "$0") : usage, summary, options, async (given) => {
      const files = given.files && (await expanded(given.files as string[]));
      code = Number((await handler({ ...given, files } as never)) ?? 0);
    });
  await parser.parseAsync(plainWords(words, named?.[2].options ?? {}).slice(isRun ? 1 : 0));
  return code;
}

async function refuse(refusal: Refusal, words: string[]): Promise<number> {
  tellUser(refusal.message);
  const command = commandNamed(words[0])?.[2];
  if (command?.onRefusal) {
    const given = Parser(words, {
      string: Object.keys(command.options),
      configuration: { "duplicate-arguments-array": false },
    });
    // The first refusal has been told, and is the one to put right.
    await command.onRefusal(given as never, refusal).catch(() => undefined);
  }
  return EXIT.badInput;
}

/** Does what the words after `whetstone` ask, tells the user what went wrong, and gives the exit code. */
export async function dispatch(words: string[]): Promise<number> {
  try {
    return await parseAndRun(words);
  } catch (error) {
    if (error instanceof Refusal) return refuse(error, words);
    if (error instanceof WorkerDied) tellUser(error.message);
    else
      tellUser(
        `Internal fault in Whetstone ${VERSION}; please report it.\n${(error as Error).stack ?? messageOf(error)}`,
      );
    return EXIT.fault;
  }
}
