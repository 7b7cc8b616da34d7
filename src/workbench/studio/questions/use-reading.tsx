import { useState } from "preact/hooks";
import { caseNamer } from "../../../analysis/answer/axes.ts";
import { FINISHED } from "../../../engine/model/metrics/descriptor.ts";
import { metricOf } from "../../../stats/metric.ts";
import { distinct, type Result, type Stat } from "../../../stats/result.ts";
import { capitalized } from "../../../words.ts";
import type { Reading } from "../../protocol.ts";
import { Choice } from "./choice.tsx";

const STATS: [Stat, string][] = [
  ["mean", "The average"],
  ["p50", "The median"],
  ["p5", "The low end (5th percentile)"],
  ["p95", "The high end (95th percentile)"],
  ["sd", "The spread (standard deviation)"],
];

/** The figure that a search is about, and the menus that choose it. A choice that the result no longer has falls back. */
export function useReading({ cases }: Result) {
  const [chosen, setChosen] = useState<Partial<Reading>>({});
  const choose = (more: Partial<Reading>) => setChosen({ ...chosen, ...more });
  const one = cases.find(({ name }) => name === chosen.case) ?? cases[0];
  const metrics = distinct([one.about.headline, ...Object.keys(one.metrics), ...(one.about.goal ? [FINISHED] : [])]);
  const metric = metrics.find((name) => name === chosen.metric) ?? metrics[0];
  const { odds } = metricOf([one], metric);
  const reading: Reading = { case: one.name, metric, stat: odds ? "mean" : (chosen.stat ?? "mean") };
  const nameOf = caseNamer(cases, ({ variant }) => variant);
  const labelOf = (name: string) => (name === FINISHED ? "chance of finishing" : metricOf([one], name).label);
  const menus = (
    <>
      <Choice
        label="Figure"
        value={metric}
        options={metrics.map((name) => [name, capitalized(labelOf(name))])}
        onChoose={(name) => choose({ metric: name })}
      />
      {!odds && <Choice label="Read as" value={reading.stat} options={STATS} onChoose={(stat) => choose({ stat })} />}
      {cases.length > 1 && (
        <Choice
          label="In the case"
          value={one.name}
          options={cases.map((each) => [each.name, nameOf(each)])}
          onChoose={(name) => choose({ case: name })}
        />
      )}
    </>
  );
  return { reading, menus };
}
