import { valueLabel } from "../../scenario/syntax/paths.ts";
import { withItsUnit } from "../../stats/format.ts";
import type { Term } from "../../stats/result.ts";
import { isPlural, listed } from "../../words.ts";
import { type Axis, axesOf, type Placed } from "../facts/axes.ts";

// How cases and their places in a sweep are named.

/** A setting's value: "+4", "43%", "off". */
export function settingText(value: unknown, { unit, signed }: Omit<Term, "label">): string {
  if (typeof value === "boolean") return value ? "on" : "off";
  return typeof value === "number"
    ? withItsUnit(`${signed && value >= 0 ? "+" : ""}${value}`, { unit })
    : valueLabel(value);
}

export const valueOn = (axis: Axis, { at }: Pick<Placed, "at">): string => settingText(at[axis.path], axis);

/** "CON 8, Resilience 43%", "2 Hero Points". */
export const pointText = (axes: readonly Axis[], one: Pick<Placed, "at">): string =>
  axes
    .map((axis) => {
      const value = valueOn(axis, one);
      const isCount = /^\d+$/.test(value) && value !== "1" && isPlural(axis.label);
      return isCount ? `${value} ${axis.label}` : `${axis.label} ${value}`;
    })
    .join(", ");

export const variantText = ({ variant }: Pick<Placed, "variant">): string => `"${variant}"`;

/** How to name any one of these cases in a sentence: `"teacher" at CON 8`. */
export function caseNamer(cases: readonly Placed[], variantName = variantText): (one: Placed) => string {
  const axes = axesOf(cases);
  const several = cases.some(({ variant }) => variant !== cases[0].variant);
  return (one) =>
    [several || axes.length === 0 ? variantName(one) : "", pointText(axes, one)].filter((part) => part).join(" at ");
}

/** A value that follows another of its axis needs no label, unless it is a bare number beside other figures. */
export const placeOn = (axis: Axis, one: Pick<Placed, "at">): string =>
  axis.signed || axis.unit ? valueOn(axis, one) : pointText([axis], one);

/** `for "teacher"`, or among the cases of one variant, `at CON 8`. */
export const forOrAt = (cases: readonly Placed[]): string =>
  cases.every(({ variant }) => variant === cases[0].variant) ? "at" : "for";

/** "talent and difficulty". */
export const axisNames = (axes: readonly Axis[], last = "and"): string =>
  listed(
    axes.map(({ label }) => label),
    last,
  );
