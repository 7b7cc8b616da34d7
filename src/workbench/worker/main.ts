import type { Place } from "../../place.ts";
import * as api from "../../rule-api.ts";
import { refuse } from "../../scenario/problems.ts";
import { asSystem, libraryOf, type Rulebook, rulebookOf } from "../../scenario/rulebook.ts";
import type { Request } from "../protocol.ts";
import { help } from "./helper.ts";
import { session } from "./session.ts";

type Module = (module: { exports: { default?: unknown } }, require: () => typeof api) => void;

/** The rule modules that the command put in front of this script, as CommonJS. No other code is ever loaded. */
const modules = new Map<string, Module>(Reflect.get(globalThis, "RULES"));

function ruleModule(reference: string, at: Place): Rulebook {
  const load =
    modules.get(reference) ??
    refuse(
      at,
      "system",
      `${reference} is a program, which a page never loads. Write the rule as text, or use the command line.`,
    );
  const module: Parameters<Module>[0] = { exports: {} };
  load(module, () => api);
  return rulebookOf(asSystem(module.exports.default), reference);
}

/** Each worker holds tables of its own, so more would cost much memory for little gain. */
const MOST_THREADS = 8;

const answer = session(
  ruleModule,
  (reply) => postMessage(reply, { transfer: reply.kind === "helpers" ? reply.ports : [] }),
  Math.min(navigator.hardwareConcurrency || 1, MOST_THREADS),
);
// A worker that is handed a port is another's helper.
addEventListener("message", ({ data, ports: [port] }: MessageEvent<Request>) =>
  port ? help(port, libraryOf(ruleModule)) : answer(data),
);
