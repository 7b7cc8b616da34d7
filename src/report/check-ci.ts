import Builder from "fast-xml-builder";
import type { Status } from "../analysis/check/judge.ts";
import { printable } from "./article.ts";
import { baselineMessage, type CheckedFile } from "./check-text.ts";
import { evidenceOf } from "./evidence.ts";

interface Test {
  name: string;
  status: Status;
  message: string;
  /** "file:line:column", or a file alone. */
  at: string;
}

function testsOf(checked: CheckedFile): Test[] {
  const { file, expectations, baseline } = checked;
  const tests = expectations.map((verdict) => ({
    ...verdict,
    message: evidenceOf(verdict),
  }));
  const stored = baseline
    ? [{ name: "baseline", status: baseline.status, message: baselineMessage(checked), at: file }]
    : [];
  // GitLab keeps only one of the tests that share a name.
  const taken = new Set<string>();
  const unique = (name: string, count = 1): string => {
    const numbered = count === 1 ? name : `${name} (${count})`;
    if (taken.has(numbered)) return unique(name, count + 1);
    taken.add(numbered);
    return numbered;
  };
  return [...tests, ...stored].map(({ name, status, message, at }) => ({
    name: unique(printable(name)),
    status,
    message: printable(message),
    at,
  }));
}

/** JUnit XML. An inconclusive check is an error: it has not passed, and it has not failed either. */
export const junitXml = (files: readonly CheckedFile[]): string =>
  xmlOf(files.map((checked) => ({ file: printable(checked.file), tests: testsOf(checked) })));

/** JUnit XML with one error, for a check that could not be made. */
export function refusedJunitXml(reason: string): string {
  const test: Test = { name: "could not check", status: "inconclusive", message: printable(reason), at: "" };
  return xmlOf([{ file: "whetstone check", tests: [test] }]);
}

function xmlOf(files: { file: string; tests: Test[] }[]): string {
  const counts = (tests: Test[]) => ({
    tests: tests.length,
    failures: tests.filter(({ status }) => status === "fail").length,
    errors: tests.filter(({ status }) => status === "inconclusive").length,
  });
  const testcase = ({ name, status, message }: Test, classname: string) => ({
    $: { name, classname },
    ...(status !== "pass" && {
      [status === "fail" ? "failure" : "error"]: { $: { message, type: status }, "#text": message },
    }),
  });
  const builder = new Builder({
    ignoreAttributes: false,
    attributesGroupName: "$",
    attributeNamePrefix: "",
    suppressBooleanAttributes: false,
  });
  const xml = builder.build({
    testsuites: {
      $: { name: "whetstone check", ...counts(files.flatMap(({ tests }) => tests)) },
      testsuite: files.map(({ file, tests }) => ({
        $: { name: file, ...counts(tests) },
        testcase: tests.map((test) => testcase(test, file)),
      })),
    },
  });
  return `<?xml version="1.0" encoding="UTF-8"?>\n${xml}\n`;
}

/** GitHub Actions' workflow commands, one for each check that did not pass. `pathOf` gives a file's path in the repository. */
export function annotations(files: readonly CheckedFile[], pathOf = (file: string) => file): string {
  const data = (text: string) => printable(text).replaceAll("%", "%25");
  const property = (text: string) => data(text).replaceAll(":", "%3A").replaceAll(",", "%2C");
  const lines = files
    .flatMap(testsOf)
    .filter(({ status }) => status !== "pass")
    .map(({ name, status, message, at }) => {
      const [, file = at, line = 1, col = 1] = /^(.*):(\d+):(\d+)$/.exec(at) ?? [];
      return `::${status === "fail" ? "error" : "warning"} file=${property(pathOf(file).replaceAll("\\", "/"))},line=${line},col=${col},title=${property(name)}::${data(message)}\n`;
    });
  return lines.join("");
}
