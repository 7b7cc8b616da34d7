import { expect, test } from "vitest";
import { VOYAGE_FILE } from "../../support/by-hand.ts";
import { workspace } from "../../support/command.ts";

const { json } = workspace({ "s.yaml": `system: ${VOYAGE_FILE}` });

test.each([
  // A d7, a d3, a d19 and a d11 average 4, 2, 10 and 6 days.
  ["--minimize days", [2, 4, 6, 10]],
  ["--maximize days", [10, 6, 4, 2]],
  ["--metric days --target 5.5", [6, 4, 2, 10]],
  ["--minimize days --stat p95", [3, 7, 11, 19]],
])("tune %s ranks its candidates %j", async (aim, values) => {
  const { candidates } = await json("tune", "s.yaml", "--vary", "setup.die=7,3,19,11", ...aim.split(" "));
  expect(candidates.map(({ value }: { value: number }) => value)).toEqual(values);
});
