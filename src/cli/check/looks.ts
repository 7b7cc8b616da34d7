import { existsSync, readFileSync, statSync } from "node:fs";
import { LIMITS } from "../../limits.ts";
import { encodingOf } from "../../scenario/files/encoding.ts";
import { diskFiles } from "../../scenario/files/load.ts";
import { Problems } from "../../scenario/problems.ts";
import { envelope } from "../../scenario/schema/envelope.ts";
import { entriesOf } from "../../scenario/syntax/node.ts";
import { parsePath } from "../../scenario/syntax/paths.ts";
import { matching } from "../../words.ts";

const OWN_KEYS = ["system", "variants", "sweep", "expect", "baseline"];
const TELLTALE = new RegExp(`(^|[{,])\\W*(${OWN_KEYS.join("|")}|setup|extends)\\b[\\w.]*\\W*:`, "im");
/** How results, baselines, shards, charts and a check's verdicts begin. */
const OUTPUT = /^\W*(format|shard|status)"|^\W*schema\W+https:\/\/vega\./;

/** Whether a file is meant as a scenario, and is not a rule, a stored result or some other tool's settings. */
export function looksLikeScenario(file: string, depth = 0): boolean {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) return !stats && /\.ya?ml$/i.test(file);
  const bytes = readFileSync(file);
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes.subarray(0, LIMITS.fileBytes));
  if (OUTPUT.test(text.slice(0, 100)) || !TELLTALE.test(text)) return false;
  const files = diskFiles();
  const root = new Problems().during(() => files.read(file, ""));
  if (!root)
    return new RegExp(`^\\W*(${OWN_KEYS.join("|")}|setup|extends\\W*:.*\\.ya?ml\\b)(\\W*:|$)`, "im").test(text);

  const keys = entriesOf(root).map(({ key }) => parsePath(key)?.[0] ?? key);
  const has = (...words: string[]) => keys.some((key) => matching(key, words));
  if (has(...OWN_KEYS) || (has("setup") && !has("step"))) return true;
  const parent = entriesOf(root).find(({ key }) => matching(key, ["extends"]))?.value;
  if (parent?.kind !== "scalar") return false;
  const extended = files.resolve(parent.text, file);
  if (/\.ya?ml$/i.test(extended) || depth > LIMITS.extendsDepth) return true;
  if (existsSync(extended) && looksLikeScenario(extended, depth + 1)) return true;
  // What it extends is missing or says nothing, so only its own keys can tell.
  return (
    /\.json$/i.test(extended) && keys.length > 1 && keys.every((key) => matching(key, Object.keys(envelope.shape)))
  );
}
