import { useState } from "preact/hooks";
import type { Result } from "../../../stats/result.ts";
import type { Search } from "../../protocol.ts";
import type { Change } from "../../text/change.ts";
import { controlName, partsIn } from "../../ui/change-words.ts";
import type { Engine } from "../../ui/use-engine.ts";
import { Choice } from "./choice.tsx";
import { SearchForm } from "./search-form.tsx";
import { type TrialValues, usualValues, valuesText } from "./trial-values.ts";
import { useReading } from "./use-reading.tsx";
import { ValuesRow } from "./values-row.tsx";

const AIMS = [
  ["targets", "Meet the file's targets"],
  ["closest", "Bring a figure close to a value"],
  ["lowest", "Make a figure lowest"],
  ["highest", "Make a figure highest"],
] as const;

interface FindProps {
  engine: Engine;
  result: Result;
  write(winner: Change[]): void;
}

/** The studio's `tune`. */
export function FindValue({ engine, result, write }: FindProps) {
  const { reading, menus } = useReading(result);
  const [chosen, setChosen] = useState<(typeof AIMS)[number][0]>();
  const [closestTo, setClosestTo] = useState("");
  const [picked, setPicked] = useState<ReadonlyMap<string, TrialValues>>(new Map());
  const hasTargets = engine.judged?.targets.some(({ status }) => status !== "inapplicable");
  const aims = AIMS.filter(([name]) => hasTargets || name !== "targets");
  const [want] = aims.find(([name]) => name === chosen) ?? aims[0];

  const parts = partsIn(engine.controls?.sections);
  const controls = [...parts.values()].filter((part) => part.kind === "control");
  const rows = [...picked].flatMap(([path, values]) => {
    const control = controls.find((one) => one.path === path);
    return control ? [{ path, values, name: controlName(control, parts) }] : [];
  });
  const others = controls.filter(({ path }) => !picked.has(path));
  const pick = (path: string, values?: TrialValues) => {
    const next = new Map(picked);
    if (values) next.set(path, values);
    else next.delete(path);
    setPicked(next);
  };
  const add = (path: string) => {
    const control = others.find((one) => one.path === path);
    if (control) pick(path, usualValues(control));
  };

  const search: Search = {
    kind: "tune",
    vary: rows.map(({ path, values }) => [path, valuesText(values)]),
    aim: want === "targets" ? undefined : { reading, want: want === "closest" ? { closestTo } : want },
  };
  return (
    <SearchForm engine={engine} search={rows.length > 0 ? search : undefined} action="Try them all" write={write}>
      <p>Pick one setting or several. Every mix of their values is tried, and the best is shown first.</p>
      {rows.map(({ path, name, values }) => (
        <ValuesRow key={path} name={name} values={values} onChange={(next) => pick(path, next)} />
      ))}
      <div class="fields">
        <Choice
          label="Setting to try"
          value=""
          options={[
            ["", rows.length > 0 ? "Add another…" : "Pick one…"],
            ...others.map((one) => [one.path, controlName(one, parts)] as const),
          ]}
          onChoose={add}
        />
        <Choice label="Aim" value={want} options={aims} onChoose={(name) => setChosen(name)} />
        {want !== "targets" && menus}
        {want === "closest" && (
          <label>
            <span>Close to</span>
            <input
              type="text"
              required
              placeholder="30, or 75%"
              value={closestTo}
              onInput={({ currentTarget }) => setClosestTo(currentTarget.value)}
            />
          </label>
        )}
      </div>
      {hasTargets && (want === "lowest" || want === "highest") && (
        <p class="quiet">Values that meet the file's targets come first.</p>
      )}
    </SearchForm>
  );
}
