// `npm run bench`, or `npm run bench -- crowded memory` for some parts. docs/performance.md describes the method.
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { accuracy, gate, solver } from "./accuracy.ts";
import { AGAINST_PEERS } from "./against-peers.ts";
import { changedClauses } from "./changed-clauses.ts";
import { largeSolves } from "./large-solves.ts";
import { redraw } from "./redraw.ts";
import { type Parts, writePages } from "./report.ts";
import { ruleText } from "./rule-text.ts";
import { SCALING } from "./scaling.ts";
import { ROUNDS } from "./timing.ts";

const TABLES: Parts = { solver, large: largeSolves, ...AGAINST_PEERS, text: ruleText, ...SCALING, accuracy };
/** The last few fill no table, and run only when named. */
const PARTS: Parts = { ...TABLES, gate, clauses: changedClauses, redraw };

const { positionals, values } = parseArgs({ allowPositionals: true, options: { write: { type: "boolean" } } });
const wanted = positionals.length > 0 ? positionals : Object.keys(TABLES);
if (!wanted.every((part) => part in PARTS)) throw new Error(`The parts are: ${Object.keys(PARTS).join(", ")}.`);

console.log(
  `${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}. Figures are the median (and range) of ${ROUNDS} rounds.`,
);
// Inside the project, so that a copy of a rule finds the packages that it imports.
mkdirSync("reports", { recursive: true });
const scratch = mkdtempSync(resolve("reports/bench-"));
try {
  for (const part of wanted) {
    await PARTS[part](scratch);
    if (values.write) writePages();
  }
} finally {
  rmSync(scratch, { recursive: true });
}
