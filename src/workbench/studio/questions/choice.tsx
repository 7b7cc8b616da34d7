import { printable } from "../../../report/article.ts";

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  options: (readonly [value: Value, label: string])[];
  onChoose(value: Value): void;
}

/** A menu with its label. */
export function Choice<Value extends string>({ label, value, options, onChoose }: ChoiceProps<Value>) {
  return (
    <label>
      <span>{label}</span>
      <select
        aria-label={label}
        value={value}
        onChange={({ currentTarget }) => onChoose(options[currentTarget.selectedIndex][0])}
      >
        {options.map(([its, text]) => (
          <option key={its} value={its}>
            {printable(text)}
          </option>
        ))}
      </select>
    </label>
  );
}
