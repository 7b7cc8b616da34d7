import { readFileSync, writeFileSync } from "node:fs";
import peggy from "peggy";

/** Generates the parser of rule text from its grammar. */
export function buildParser() {
  const grammarSource = "src/language/syntax/grammar.peggy";
  const parser = peggy.generate(readFileSync(grammarSource, "utf8"), {
    grammarSource,
    output: "source",
    format: "es",
    allowedStartRules: ["Lines", "WholeExpression", "WholeItem"],
  });
  writeFileSync("src/language/syntax/parser.generated.ts", `// @ts-nocheck\n${parser}`);
}
