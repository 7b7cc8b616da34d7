// Rewrites the end of each page in docs/systems from that system's declarations. With --check it only compares.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";

const MARK = "<!-- The rest of this page is written by `npm run docs`. -->\n\n";

const systems = (...words) =>
  execFileSync(process.execPath, ["dist/cli.js", "systems", ...words], { encoding: "utf8" });

/** A list, in lines of at most 120 columns. */
const list = (items) => items.map((item) => `- ${item.match(/\S.{0,117}(?= |$)/g).join("\n  ")}`).join("\n");

function setting({ path, default: usual, allowed, meaning, reading }) {
  const given = usual === "required" ? " (required)" : usual && ` (default \`${usual}\`)`;
  return `\`${path}\`${given}: ${reading ? "A reading. " : ""}${meaning}. Takes ${allowed}.`;
}

const named = ({ name, meaning }) => `\`${name}\`: ${meaning}.`;

function reference(name) {
  const { settings, metrics, state, decisions, clauses } = JSON.parse(systems(name, "--json"));
  const under = (key) => list(settings.filter(({ path }) => path.startsWith(`${key}.`)).map(setting));
  const hasPlaceholders = settings.some(({ path }) => /\.(N|NAME)\./.test(path));
  const sections = [
    "## Settings",
    hasPlaceholders && "In a path, `N` stands for a place in a list, and `NAME` for a name that you choose.",
    `### Who trains, and how\n\n${under("setup")}`,
    `### The book's numbers\n\n${under("rules")}`,
    `## Metrics\n\n${list(metrics.map(named))}`,
    state.length > 0 && `Your own metrics and \`timeBy\` can also read:\n\n${list(state.map(named))}`,
    decisions.length > 0 &&
      `## Decisions\n\nThese are for [best play](../best-play.md).\n\n${list(decisions.map(named))}`,
    clauses.length > 0 &&
      `## Clauses\n\nTo [change one](../changing-a-clause.md), copy it into a scenario and edit it.\n\n${
        systems(name, "--format", "markdown").match(/```yaml.*```/s)[0]
      }`,
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}

for (const name of readdirSync("docs/systems")) {
  const file = `docs/systems/${name}`;
  const old = readFileSync(file, "utf8");
  const fresh = old.split(MARK)[0] + MARK + reference(name.replace(".md", ""));
  if (!process.argv.includes("--check")) writeFileSync(file, fresh);
  else if (fresh !== old) throw new Error(`${file} is out of date. Run \`npm run docs\`.`);
}
