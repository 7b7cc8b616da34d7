import { tidy } from "../../../engine/model/histogram.ts";
import type { Control } from "../../controls.ts";

/** The values to try for a control, as they stand in the form's boxes. */
export type TrialValues = { from: string; to: string; by: string } | { list: string };

const MOST_STEPS = 20;

/** A slider's range in round steps that pass through its present value, or else every choice. */
export function usualValues({ slider, options, on, value }: Control): TrialValues {
  if (on !== undefined) return { list: `false, ${on}` };
  // A list, such as a ladder of dice, is one value to try.
  if (!slider) return { list: options?.join(", ") ?? (value.includes(",") ? `[[${value}]]` : value) };
  const { min, max, step } = slider;
  const least = (max - min) / step / MOST_STEPS;
  const power = 10 ** Math.max(0, Math.floor(Math.log10(least)));
  const by = step * power * ([1, 2, 5].find((times) => times * power >= least) ?? 10);
  const toward = (end: number) => {
    const steps = Math.trunc(tidy((end - Number(value)) / by));
    return String(Number((Number(value) + by * steps).toFixed(10)));
  };
  return { from: toward(min), to: toward(max), by: String(tidy(by)) };
}

/** The values as a sweep has them. */
export function valuesText(values: TrialValues): string {
  if ("list" in values) return values.list;
  const [low, high] = [values.from, values.to].map(Number).sort((a, b) => a - b);
  return `${low}..${high} by ${Number(values.by)}`;
}
