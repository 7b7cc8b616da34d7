import { stringify } from "yaml";
import type { System } from "../../engine/model/system.ts";
import { plainData } from "../../json.ts";
import { valueLabel } from "../syntax/paths.ts";
import { allowed } from "./allowed.ts";
import { asKind, fieldsIn, type Shape, settingsShape } from "./shape.ts";

// A system's declarations, turned into things for people to read.

export interface SettingEntry {
  path: string;
  default: string;
  allowed: string;
  meaning: string;
  reading: boolean;
}

function entriesIn(shape: Shape, path: string): SettingEntry[] {
  const [list, map] = [asKind(shape, "list"), asKind(shape, "map")];
  const [item, inside] = list ? [list.item, `${path}.N`] : map ? [map.item, `${path}.NAME`] : [shape, path];
  const fields = fieldsIn(item).flatMap(([key, field]) => entriesIn(field, `${inside}.${key}`));
  const isMere = shape.kind === "object" && (shape.required || shape.default !== undefined);
  const given = shape.default instanceof Map || shape.default === undefined ? "" : valueLabel(plainData(shape.default));
  const self = {
    path,
    default: shape.required ? "required" : given,
    allowed: allowed(shape, true),
    meaning: shape.description ?? "",
    reading: shape.reading === true,
  };
  return isMere ? fields : [self, ...fields];
}

const sections = (system: System) => fieldsIn(settingsShape(system));

/** Every setting of a system. N stands for a place in a list, and NAME for a name that the user chooses. */
export const settingEntries = (system: System): SettingEntry[] =>
  sections(system).flatMap(([key, shape]) => entriesIn(shape, key));

const inline = (value: unknown) => stringify(plainData(value), { collectionStyle: "flow", lineWidth: 0 }).trim();

/** A value to show for a setting: its default, or else something that it would accept. */
export function sample(shape: Shape): unknown {
  const given = shape.example ?? shape.default;
  if (given !== undefined) return given;
  if (shape.kind === "object")
    return Object.fromEntries(
      [...shape.fields].filter(([, field]) => field.required).map(([key, field]) => [key, sample(field)]),
    );
  if (shape.kind === "number") return Math.min(Math.max(1, shape.min ?? 1), shape.max ?? Infinity);
  if (shape.kind === "union") return sample(shape.options[0]);
  if (shape.kind === "choice") return shape.values[0];
  return { text: shape.format === "dice" ? "3d6" : "text", boolean: false, list: [], map: {}, any: 0 }[shape.kind];
}

/** A scenario that runs as it is, with every setting shown and explained. */
export function starter(system: System, reference: string, schema: string): string {
  const lines = [
    `# yaml-language-server: $schema=${schema}`,
    `title: ${inline(`A first look at ${system.name}`)}`,
    `system: ${inline(reference)}`,
  ];
  for (const [section, shape] of sections(system)) {
    const fields = fieldsIn(shape);
    if (fields.length > 0) lines.push("", `${section}:`);
    for (const [key, field] of fields) {
      const choices = field.kind === "choice" ? ` (${allowed(field)})` : "";
      if (field.description || choices)
        lines.push(`  # ${field.reading ? "Reading. " : ""}${field.description ?? key}${choices}.`);
      const isSet = field.required || (section === "setup" && field.default !== undefined);
      lines.push(`  ${isSet ? "" : "# "}${key}: ${inline(sample(field))}`);
    }
  }
  lines.push(
    "",
    "# Alternatives to compare, a setting to sweep, and design targets to check:",
    "# variants:",
    "#   as written: {}",
    "#   changed: { setup.SETTING: VALUE }",
    "# sweep:",
    "#   setup.SETTING: 1..5",
    "# expect:",
    "#   - { metric: METRIC, stat: p95, atMost: 100 }",
  );
  return `${lines.join("\n")}\n`;
}
