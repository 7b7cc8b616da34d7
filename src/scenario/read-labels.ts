import { matching, unknownWord } from "../words.ts";
import type { Case } from "./case.ts";
import type { Labels } from "./labels.ts";
import { sectionEntries } from "./layers/draft.ts";
import { find } from "./layers/overlay.ts";
import { isFound, isVarsPath, type Target } from "./layers/settle.ts";
import { type Problems, unknownName } from "./problems.ts";
import { settingsShape } from "./schema/shape.ts";
import { dotted, isEmpty, type Node } from "./syntax/node.ts";
import { formatPath, type Path, parsePath } from "./syntax/paths.ts";

/** The setting or the variable that a path names in a case. */
export function targetIn(one: Case, path: Path): Target {
  const { tree, vars } = one.given();
  if (!isVarsPath(path)) return find(tree, settingsShape(one.rulebook.system), path);
  const name = matching(path.slice(1).join("."), [...vars.keys()]);
  return name === undefined
    ? unknownName("variable", path.slice(1).join("."), [...vars.keys()])
    : { path: ["vars", name] };
}

/** A scenario's `labels`, with each key in its declared spelling. */
export function readLabels(
  node: Node | undefined,
  cases: readonly Case[],
  metrics: string[],
  problems: Problems,
): Labels {
  const labels: Labels = new Map();
  const entries = dotted(sectionEntries(node, "labels", "{ setup.level: character level }", problems));
  const variants = entries.length > 0 ? [...new Map(cases.map((one) => [one.variant, one])).values(), cases[0]] : [];
  for (const { key, at, value } of entries) {
    const label = value.kind === "scalar" && !isEmpty(value) ? value.text.trim() : "";
    const metric = matching(key, metrics);
    const path = parsePath(key) ?? [key];
    const isPath = matching(path[0], ["setup", "rules", "vars"]) !== undefined && path.length > 1;
    const targets = variants.map((one) => targetIn(one, isPath ? path : ["vars", ...path]));
    const setting = targets.find(isFound);
    if (label === "") problems.add(value.at, `labels.${key}`, "a label is a few words of text.");
    else if (metric !== undefined) labels.set(metric, { label, of: "metric" });
    else if (setting) labels.set(formatPath(setting.path), { label, of: "setting" });
    else if (isPath) problems.add(at, `labels.${key}`, targets[0] as Exclude<Target, { path: Path }>);
    else
      problems.add(
        at,
        "labels",
        `${unknownWord("metric", key, metrics)} A setting's path starts with setup., rules. or vars.`,
      );
  }
  return labels;
}
