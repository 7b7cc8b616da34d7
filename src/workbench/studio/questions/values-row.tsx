import { printable } from "../../../report/article.ts";
import type { TrialValues } from "./trial-values.ts";

const RANGE = [
  ["from", "from"],
  ["to", "to"],
  ["by", "in steps of"],
] as const;

interface RowProps {
  name: string;
  values: TrialValues;
  /** Without values, the setting is no longer tried. */
  onChange(values?: TrialValues): void;
}

/** One setting to tune, and the values to try. */
export function ValuesRow({ name, values, onChange }: RowProps) {
  return (
    <fieldset class="values">
      <legend>{printable(name)}</legend>
      {"list" in values ? (
        <label class="list">
          each of
          <input
            type="text"
            required
            value={values.list}
            onInput={({ currentTarget }) => onChange({ list: currentTarget.value })}
          />
        </label>
      ) : (
        RANGE.map(([key, label]) => (
          <label>
            {label}
            <input
              type="number"
              required
              step="any"
              min={key === "by" ? 0.000001 : undefined}
              value={values[key]}
              onInput={({ currentTarget }) => onChange({ ...values, [key]: currentTarget.value })}
            />
          </label>
        ))
      )}
      <button type="button" class="icon" aria-label={`Leave ${printable(name)} as it is`} onClick={() => onChange()}>
        ✕
      </button>
    </fieldset>
  );
}
