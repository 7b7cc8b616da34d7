import { SHARES } from "../../engine/model/metrics/descriptor.ts";
import { caseless, isSameName, quoted } from "../../words.ts";
import type { Problems } from "../problems.ts";
import type { Entry } from "../syntax/node.ts";
import type { Declarations, Declared } from "./declarations.ts";

/** Refuses a name that would mean two things. */
export function checkClashes(all: Declarations, problems: Problems): void {
  const within = (section: string, list: (Declared | Entry)[]) =>
    list.map((one) => ({ section, at: one.at, name: "key" in one ? one.key : one.name }));
  const state = [...within("state", all.state), ...within("shared", all.shared)];
  const setup = [...within("setup", all.setup), ...within("each", all.each ? [all.each, ...all.each.settings] : [])];
  const definitions = within("define", all.definitions);
  const counts = within(
    "metrics",
    all.metrics.filter(({ options }) => options.counted),
  );
  for (const group of [
    [...state, ...definitions, ...counts],
    [...setup, ...definitions],
    [...within("rules", all.rules), ...definitions],
  ]) {
    const seen = new Map<string, string>();
    for (const { section, name, at } of group) {
      const other = seen.get(caseless(name));
      const advice = section === "metrics" ? `To report it, write { is: ${name} }.` : "Give one of them another name.";
      if (other)
        problems.add(at, `system.${section}.${name}`, `${quoted(name)} is also declared in \`${other}\`. ${advice}`);
      seen.set(caseless(name), section);
    }
  }
  const isUnitTaken = all.text.done || all.metrics.some(({ name }) => name === all.unit);
  for (const { section, name, at } of [
    ...state,
    ...counts,
    ...within(
      "metrics",
      all.metrics.filter(({ is }) => is),
    ),
  ]) {
    const counting =
      isUnitTaken && isSameName(name, all.unit) ? " It counts the steps, and `t` is the step's number." : "";
    if (counting || SHARES.some((share) => isSameName(share, name)))
      problems.add(
        at,
        `system.${section}.${name}`,
        `Whetstone has a metric named ${quoted(name)} already.${counting} Choose another name.`,
      );
  }
}
