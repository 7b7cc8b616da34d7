import type { Status } from "../../analysis/check/judge.ts";
import { Prose } from "./prose.tsx";

/** A design target, judged and put into words. */
export interface Target {
  /** Absent if the scenario gives it none. The evidence then says what it is. */
  name?: string;
  status: Status | "inapplicable";
  evidence: string;
}

const MARKS = {
  pass: "✓ Met",
  fail: "✗ Missed",
  inconclusive: "? Too close to call",
  inapplicable: "– Not applicable",
};

/** `instead` stands for each verdict while the verdicts are not those of the settings on screen. */
export function Targets({ targets, instead }: { targets: Target[]; instead?: string }) {
  if (targets.length === 0) return null;
  return (
    <ul class="targets" aria-label="Design targets">
      {targets.map(({ name, status, evidence }) => (
        <li class={instead ? "unknown" : status}>
          <strong>{instead ?? MARKS[status]}:</strong> <Prose text={name ?? evidence} />{" "}
          {name !== undefined && (
            <span class="quiet">
              · <Prose text={evidence} />
            </span>
          )}
        </li>
      ))}
    </ul>
  );
}
