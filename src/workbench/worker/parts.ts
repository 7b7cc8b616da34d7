import { pairsIn } from "../../json.ts";
import type { Case } from "../../scenario/case.ts";
import { fieldLabel } from "../../scenario/labels.ts";
import { isFilled, isOptionalMap, partsOf, rootSetting, type Setting } from "../../scenario/schema/setting.ts";
import { asKind, type Shape } from "../../scenario/schema/shape.ts";
import { type Node, nodeOf } from "../../scenario/syntax/node.ts";
import { formatPath, type Path, valueLabel } from "../../scenario/syntax/paths.ts";
import { groupBy } from "../../stats/result.ts";
import { capitalized } from "../../words.ts";
import { type Collection, type Control, itemLabel, type Part } from "../controls.ts";
import { nodeLiteral } from "../text/literal.ts";
import { asTyped, controlOf } from "./control.ts";

/** A setting as one case has it. */
interface Use extends Setting {
  one: Case;
}

export interface Panel {
  /** A setting's name in the game's words, as the case has it. */
  label(path: Path, one: Case): string;
  /** Whether the sweep or a variable decides it. */
  isBound(path: Path): boolean;
  /** The text that the scenario writes there, if it uses a variable. */
  formulaAt(path: Path): string | undefined;
  /** Learns of each setting that gets no control because the cases differ in it. */
  onDiffering(path: Path, one: Case): void;
}

const agree = (uses: Use[], read: (value: unknown) => unknown) =>
  uses.every(({ value }) => read(value) === read(uses[0].value));

/** The parts of a setting, each with its uses in the cases that have it. */
function partsAcross(uses: Use[]): Use[][] {
  const parts = uses.filter(isFilled).flatMap((use) => partsOf(use).map((part) => ({ ...part, one: use.one })));
  return [...groupBy(parts, ({ path }) => path.at(-1)).values()];
}

/** Inside an item, whose own part of the path starts at `from`, a label need not say which item it is. */
const labelOf = ({ path, shape, one }: Use, panel: Panel, from?: number) =>
  from === undefined
    ? panel.label(path, one)
    : capitalized(fieldLabel(shape, path.slice(from).join(" ") || "value", one.settings));

/** The shape of its items, if the setting is a map of names or a list of maps. */
function itemShape({ shape, value }: Use): Shape | undefined {
  const list = Array.isArray(value) ? asKind(shape, "list") : undefined;
  return list?.item.kind === "object" ? list.item : asKind(shape, "map")?.item;
}

/** The controls with which to describe a new item: for a name, what it must have; for a list, anything plain. */
function blankOf(path: Path, item: Shape, named: boolean, { settings }: Case): [string, Control][] {
  if (item.kind !== "object") return [["", controlOf(path, "Value", item, item.default)]];
  return [...item.fields]
    .filter(([, field]) => !["object", "map", "list"].includes(field.kind))
    .filter(([, field]) => !named || field.required || field.example !== undefined)
    .map(([key, field]) => {
      return [key, controlOf(path, capitalized(fieldLabel(field, key, settings)), field, field.example)];
    });
}

/** A setting's value, with `$name` again wherever the scenario wrote that. */
function withVariables(node: Node, path: Path, panel: Panel): Node {
  const inner = (child: Node, key: string) => withVariables(child, [...path, key], panel);
  if (node.kind === "scalar") return { ...node, text: panel.formulaAt(path) ?? node.text };
  if (node.kind === "list") return { ...node, items: node.items.map((item, index) => inner(item, `${index + 1}`)) };
  return { ...node, entries: node.entries.map((entry) => ({ ...entry, value: inner(entry.value, entry.key) })) };
}

function collectionOf(uses: Use[], item: Shape, panel: Panel, from?: number): Collection {
  const [{ path, shape, value }] = uses;
  const named = !Array.isArray(value);
  const kind = named ? "map" : "list";
  const label = labelOf(uses[0], panel, from);
  const items = partsAcross(uses).map((its) => ({
    path: formatPath(its[0].path),
    label: itemLabel({ kind, label }, its[0].path[path.length]),
    parts: controlsFor(its, panel, path.length + 1),
  }));
  const names = (held: unknown) =>
    pairsIn(held ?? {})
      .map(([name]) => name)
      .join("\n");
  const isOpen = !panel.isBound(path) && agree(uses, named ? names : valueLabel);
  return {
    kind,
    path: formatPath(path),
    label,
    description: shape.description,
    items,
    blank: blankOf(path, item, named, uses[0].one),
    whole: isOpen ? nodeLiteral(withVariables(nodeOf(value ?? {}, ""), path, panel)) : undefined,
  };
}

/** A control, unless moving it would change cases under names that then no longer describe them. */
function ownControl(uses: Use[], panel: Panel, from?: number): Control[] {
  const [{ path, shape, value }] = uses;
  if (!agree(uses, isOptionalMap(shape) ? Boolean : asTyped)) {
    panel.onDiffering(path, uses[0].one);
    return [];
  }
  // An item is one of several kinds, and the names that it would have as the others are of no use.
  const isUnusedName =
    from !== undefined && value === undefined && shape.kind === "text" && /^\d+$/.test(path[from - 1]);
  return panel.isBound(path) || isUnusedName
    ? []
    : [{ ...controlOf(path, labelOf(uses[0], panel, from), shape, value), isInItem: from !== undefined }];
}

function controlsFor(uses: Use[], panel: Panel, from?: number): Part[] {
  const item = itemShape(uses[0]);
  if (item) return [collectionOf(uses, item, panel, from)];
  const isMereGroup = uses[0].shape.kind === "object" && !isOptionalMap(uses[0].shape);
  return [
    ...(isMereGroup ? [] : ownControl(uses, panel, from)),
    // A list of plain values is typed as one.
    ...partsAcross(uses.filter(({ value }) => !Array.isArray(value))).flatMap((its) => controlsFor(its, panel, from)),
  ];
}

/** The controls for the settings of some cases, in the order of their declaration. */
export const settingParts = (cases: readonly Case[], panel: Panel): Part[] =>
  controlsFor(
    cases.map((one) => ({ ...rootSetting(one.rulebook.system, one.settings), one })),
    panel,
  );
