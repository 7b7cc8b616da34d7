import { sample } from "../../scenario/schema/describe.ts";
import { isOptionalMap } from "../../scenario/schema/setting.ts";
import { asKind, type Shape } from "../../scenario/schema/shape.ts";
import { nodeOf } from "../../scenario/syntax/node.ts";
import { formatPath, type Path, valueLabel } from "../../scenario/syntax/paths.ts";
import type { Control } from "../controls.ts";
import { nodeLiteral } from "../text/literal.ts";

/** A slider's range: all that is allowed if that is little, else the neighbourhood of the value. */
export function sliderFor(
  value: number,
  { min = -Infinity, max = Infinity, step = 0 }: { min?: number; max?: number; step?: number },
): Control["slider"] {
  const fraction = !Number.isInteger(value) || max <= 1;
  const stride = step >= 0.1 ? step : fraction ? (Math.abs(value) < 1 ? 0.01 : 0.5) : 1;
  if ((max - min) / stride <= 100) return { min, max, step: stride };
  const reach = Math.max(10 * stride, Math.ceil(Math.abs(value)));
  return { min: Math.max(min, value - reach), max: Math.min(max, value + reach), step: stride };
}

export const asTyped = (value: unknown): string =>
  value === undefined ? "" : Array.isArray(value) ? value.join(", ") : valueLabel(value);

/** What switches a setting on: `true`, unless it then needs values of its own. */
function onValue(shape: Shape, isOn: boolean): string {
  const map = asKind(shape, "object");
  const needed = map && !isOn && [...map.fields.values()].some(({ required }) => required);
  return needed ? nodeLiteral(nodeOf(sample({ ...map, default: undefined }), "")) : "true";
}

/** The control for one plain setting, or for the switch of one that may be off. */
export function controlOf(path: Path, label: string, shape: Shape, value: unknown): Control {
  const common = { kind: "control", path: formatPath(path), label, description: shape.description } as const;
  if (shape.kind === "boolean" || isOptionalMap(shape))
    return { ...common, value: String(Boolean(value)), on: onValue(shape, Boolean(value)) };
  const number = asKind(shape, "number");
  return {
    ...common,
    value: asTyped(value),
    derived: !shape.required && shape.default === undefined && value !== undefined,
    isOptional: !shape.required && (shape.default ?? null) === null,
    options: shape.kind === "choice" ? shape.values.map(String) : undefined,
    slider: number && typeof value === "number" ? sliderFor(value, number) : undefined,
  };
}
