import type { Checked, Verdict } from "../analysis/check/check.ts";
import { type Status, worstOf } from "../analysis/check/judge.ts";
import { plural } from "../words.ts";
import type { Table } from "./article.ts";
import { diffSummary, diffTables } from "./diff-text.ts";
import { evidenceOf, isNamed } from "./evidence.ts";
import type { Markup } from "./formats.ts";
import { impactOf, impactSize } from "./impact.ts";

export interface CheckedFile extends Omit<Checked, "results"> {
  file: string;
  title: string;
  /** The other version whose baselines were read. What differs from those is a change, not a fault. */
  against?: string;
  /** That version has no baseline for it. */
  isNew?: true;
}

/** The most scenarios, and the most missed targets, that the lead tells of. */
const MOST_IN_LEAD = 5;
const LABELS: Record<Status, string> = { pass: "pass", fail: "FAIL", inconclusive: "INCONCLUSIVE" };

const BASELINE_REMEDY = "If the change is meant, run `whetstone check --update` and commit the baseline.";

/** A baseline's verdict for CI. */
export const baselineMessage = ({ baseline, against }: CheckedFile): string =>
  `${baseline && diffSummary(baseline)}. ${against === undefined ? BASELINE_REMEDY : `This is a change from ${against}.`}`;

/** Every verdict as a row, for a spreadsheet. */
export const verdictTable = (files: readonly CheckedFile[]): Table => ({
  head: ["file", "check", "status", "found"],
  rows: files.flatMap(({ file, expectations, baseline }) => [
    ...expectations.map((verdict) => [file, verdict.name, verdict.status, evidenceOf(verdict)]),
    ...(baseline ? [[file, "baseline", baseline.status, diffSummary(baseline)]] : []),
  ]),
});

function verdictLine(verdict: Verdict): string {
  const { status, name, at } = verdict;
  const title = isNamed(verdict) ? `${name}${/[?!.:]$/.test(name) ? "" : "."} ` : "";
  return `${LABELS[status]}: ${title}${evidenceOf(verdict)}${status === "pass" ? "" : ` See ${at}`}`;
}

const isChange = ({ against, baseline }: CheckedFile) => against !== undefined && baseline?.status === "fail";

/** Those of its targets, and that of its baseline unless it only tells of a change. */
const statusesOf = (checked: CheckedFile): Status[] =>
  [...checked.expectations, ...(checked.baseline && !isChange(checked) ? [checked.baseline] : [])].map(
    ({ status }) => status,
  );

function labelOf(checked: CheckedFile): string {
  const status = worstOf(statusesOf(checked));
  return status !== "pass" ? LABELS[status] : checked.isNew ? "new" : isChange(checked) ? "changed" : LABELS.pass;
}

function detailOf(checked: CheckedFile, markup: Markup): string[] {
  const { expectations, baseline, against, isNew } = checked;
  const lines = expectations.map(verdictLine);
  if (isNew) lines.push(`new: ${against} has no baseline for this scenario`);
  if (baseline)
    lines.push(`${isChange(checked) ? "changed" : LABELS[baseline.status]}: baseline: ${diffSummary(baseline)}`);
  return [
    ...(lines.length > 0 ? [markup.list(lines)] : []),
    ...(baseline ? diffTables(baseline, against).map(markup.table) : []),
  ];
}

/** The count of verdicts, and what to do about them. */
function totalOf(files: readonly CheckedFile[]): string {
  const count = (status: Status) => files.flatMap(statusesOf).filter((one) => one === status).length;
  const open = files.flatMap(({ expectations }) => expectations).filter(({ status }) => status === "inconclusive");
  const hidden = open.filter(({ cases }) => cases[0].hiddenByCap).length;
  const unsampled = hidden + open.filter(({ cases }) => cases[0].hiddenByStuck).length;
  const [changed, added] = [files.filter(isChange).length, files.filter(({ isNew }) => isNew).length];
  return [
    `${count("pass")} passed, ${count("fail")} failed, ${count("inconclusive")} inconclusive.`,
    changed > 0 && `${plural(changed, "scenario")} changed from ${files[0].against}.`,
    added > 0 && `${plural(added, "scenario")} ${added === 1 ? "is" : "are"} new.`,
    count("inconclusive") > unsampled &&
      `To settle ${unsampled > 0 ? "a sampled one" : "those"}, raise \`trials\`, or move the bound away from the true value.`,
    hidden > 0 && "To see a figure that a cap hides, raise the cap, or set a target for `finished` instead.",
  ]
    .filter((part) => part)
    .join(" ");
}

const needsUpdate = (checked: CheckedFile) => checked.baseline?.status === "fail" && !isChange(checked);

/** What changed and who feels it most, then the targets that are not met. */
function leadOf(files: readonly CheckedFile[]): string[] {
  const size = ({ baseline }: CheckedFile) => (baseline ? impactSize(baseline) : 0);
  const changes = files
    .toSorted((a, b) => size(b) - size(a))
    .flatMap(({ file, baseline, isNew }) => {
      const impact = isNew ? "This scenario is new." : baseline && impactOf(baseline);
      return impact ? `${file}: ${impact}` : [];
    });
  const verdicts = files.flatMap(({ expectations }) => expectations);
  const misses = ["fail", "inconclusive"]
    .flatMap((wanted) => verdicts.filter(({ status }) => status === wanted))
    .map(verdictLine);
  const first = (lines: string[], what: string) =>
    lines.length > MOST_IN_LEAD + 1
      ? [...lines.slice(0, MOST_IN_LEAD), `${lines.length - MOST_IN_LEAD} more ${what}; see below.`]
      : lines;
  return [...first(changes, "scenarios changed"), ...first(misses, "targets are not met")];
}

/** For a pull request: a few lines, with everything else folded away. */
function foldedText(files: readonly CheckedFile[], markup: Markup, fold: NonNullable<Markup["fold"]>): string[] {
  const status = worstOf(files.flatMap(statusesOf));
  const verdict =
    status === "pass" && files.some((checked) => isChange(checked) || checked.isNew) ? "changed" : LABELS[status];
  const lead = leadOf(files);
  const quiet = files.filter((checked) => labelOf(checked) === LABELS.pass);
  const headed = (checked: CheckedFile) => [
    markup.heading(`${checked.file}: ${labelOf(checked)}`),
    ...detailOf(checked, markup),
  ];
  return [
    markup.heading(`Balance: ${verdict}`),
    ...(lead.length > 0 ? [markup.list(lead)] : []),
    markup.paragraph(totalOf(files)),
    ...(files.some(needsUpdate)
      ? [
          markup.paragraph("If the change is meant, run this and commit the baselines:"),
          markup.code("whetstone check --update", "sh"),
        ]
      : []),
    ...files
      .filter((checked) => !quiet.includes(checked))
      .map((checked) => fold(`${checked.file}: ${labelOf(checked)}`, detailOf(checked, markup))),
    ...(quiet.length > 0 ? [fold(`${plural(quiet.length, "scenario")} passed`, quiet.flatMap(headed))] : []),
  ];
}

function unfoldedText(files: readonly CheckedFile[], markup: Markup): string[] {
  const parts = files.flatMap((checked) => {
    const impact = checked.baseline?.status === "fail" && impactOf(checked.baseline);
    return [
      markup.heading(`${checked.file}: ${labelOf(checked)}`),
      ...(impact ? [markup.paragraph(impact)] : []),
      ...detailOf(checked, markup),
      ...(needsUpdate(checked) ? [markup.paragraph(BASELINE_REMEDY)] : []),
    ];
  });
  return [...parts, markup.paragraph(totalOf(files))];
}

export const checkText = (files: readonly CheckedFile[], markup: Markup): string =>
  `${(markup.fold ? foldedText(files, markup, markup.fold) : unfoldedText(files, markup)).join("\n\n")}\n`;
