import { visit } from "yaml";
import type { Problem } from "../../scenario/problems.ts";
import { targetIndex } from "../../scenario/problems.ts";
import { formatPath, type Path } from "../../scenario/syntax/paths.ts";
import { fold } from "../../words.ts";
import { sectionOf } from "./home.ts";
import { childOf, scalarText } from "./locate.ts";
import { type Project, textIn } from "./project.ts";
import { type Entry, entriesOf, entryText, withoutEntries } from "./sections.ts";

// A scenario is refused if it names something that it does not have. So what names a removed item goes with it.

/** What an entry of each section is called. */
const NOUNS = {
  metrics: "the metric",
  ask: "the question about",
  labels: "the label of",
  controls: "the control",
  expect: "the target",
};

/** Finds some words where they stand whole, and not as the end of a longer name. */
const finderOf = (words: string, after: string) =>
  new RegExp(
    `(?:^|[^\\p{L}\\p{N}_. ] *|\\b(?:and|or|not|if|then|else) +)${words.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")}${after}`,
    "iu",
  );

const NAME_ENDS = "(?![\\p{L}\\p{N}_]| +(?!(?:and|or|then|else)\\b)[\\p{L}\\p{N}])";

/** Whether a setting still has this name, as a skill may have that of a removed category. */
function isStillSet(project: Project, name: string): boolean {
  let found = false;
  visit(sectionOf(project, "setup")?.spot.node ?? null, {
    Pair(_, { key, value }) {
      found ||= fold(scalarText(key) ?? "") === fold(name) && scalarText(value) !== "null";
    },
  });
  return found;
}

/**
 * The project without the metrics, questions, labels and controls that name the item which was at `path`, or name one
 * of those metrics. Targets stay, since a page shows them as not applicable.
 */
export function withoutMentions(start: Project, path: Path): Project {
  const name = path[path.length - 1];
  const finders = [finderOf(formatPath(path), NAME_ENDS)];
  if (!/^\d+$/.test(name) && !isStillSet(start, name)) finders.push(finderOf(name, "[\"'`]?\\."));
  const mentions = (entry: Entry) => finders.some((finder) => finder.test(entryText(entry)));
  let project = start;
  for (let gone = entriesOf(project, "metrics").filter(mentions); gone.length > 0; ) {
    const names = gone.map(({ key = "" }) => key);
    const shorter = withoutEntries(project, "metrics", mentions);
    if (shorter === project) break;
    project = shorter;
    finders.push(...names.map((metric) => finderOf(metric, NAME_ENDS)));
    gone = entriesOf(project, "metrics").filter(mentions);
  }
  return ["ask", "labels", "controls"].reduce((so, section) => withoutEntries(so, section, mentions), project);
}

/** The project without the targets that have these problems. */
export function withoutTargets(project: Project, problems: readonly Problem[]): Project {
  const { text = "" } = sectionOf(project, "expect") ?? {};
  const targets = entriesOf(project, "expect");
  const indexes = problems.map((problem) => {
    const { at } = problem;
    const isHere = typeof at !== "string" && textIn(project, at.file) === text;
    const offset = isHere
      ? text.split("\n", at.line - 1).reduce((sum, line) => sum + line.length + 1, at.column - 1)
      : -1;
    const index = targets.findIndex(({ node }) => node && node.range[0] <= offset && offset < node.range[1]);
    return index >= 0 ? index : targetIndex(problem);
  });
  return withoutEntries(project, "expect", (_, index) => indexes.includes(index));
}

const nameOf = (entry: Entry) =>
  entry.key ??
  [childOf(entry.spot, "name"), childOf(entry.spot, "metric"), entry]
    .map((its) => scalarText(its?.node))
    .find(Boolean) ??
  entryText(entry);

/** In words, each entry that `before` has and `after` lacks. */
export function leftOut(before: Project, after: Project): string[] {
  const sections = Object.entries(NOUNS);
  const kept = sections.map(([section]) => entriesOf(after, section).map(entryText));
  return sections.flatMap(([section, noun], place) =>
    entriesOf(before, section)
      .filter((entry) => !kept[place].includes(entryText(entry)))
      .map((entry) => `${noun} "${nameOf(entry)}"`),
  );
}
