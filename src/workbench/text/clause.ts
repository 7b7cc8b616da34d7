import { Document, isAlias, isMap, parseDocument, Scalar, visit, YAMLMap } from "yaml";
import { sectionOf } from "./home.ts";
import { spelledOut } from "./literal.ts";
import { childOf, childrenOf, resolved, rootOf, spotsOf } from "./locate.ts";
import { type Project, withText } from "./project.ts";
import { inserted, rewritten } from "./splice.ts";

export interface Clause {
  name: string;
  meaning: string;
  /** Its statements. */
  text: string;
}

const STYLE = { lineWidth: 0, verifyAliasOrder: false };

/** A copy of a map as a block. */
const asBlock = (node: unknown): YAMLMap =>
  Object.assign(isMap(node) ? (node.clone() as YAMLMap) : new YAMLMap(), { flow: false });

/** The same, to stand beside its original, whose anchors it must not take over. */
function copyOf(node: unknown): YAMLMap {
  const copy = asBlock(resolved(node));
  visit(copy, { Value: (_, part) => void Object.assign(part, { anchor: undefined }) });
  return copy;
}

/** `key:` over a block, as it stands in a map. */
const entryText = (key: string, value: YAMLMap) =>
  new Document({ [key]: value }, { schema: "failsafe" }).toString(STYLE).trimEnd();

/** A text whose `variants` are its own and a block, since rule text cannot stand in braces. */
function withBlockOfVariants(project: Project): string {
  let text = project.files[project.main];
  const { node: top } = rootOf(text);
  if (isMap(top) && top.flow) {
    const document = parseDocument(text, { schema: "failsafe" });
    Object.assign(document.contents ?? {}, { flow: false });
    text = document.toString(STYLE);
  }
  const own = childOf(rootOf(text), "variants");
  if (isMap(own?.node) && !own.node.flow) return text;
  const { node } = own ?? sectionOf(project, "variants")?.spot ?? {};
  // An alias means nothing outside its own file.
  const source = own || !node ? node : rootOf(spelledOut(node)).node;
  const variants = isAlias(source) ? copyOf(source) : asBlock(source);
  if (variants.items.length === 0) variants.set("as written", new YAMLMap());
  if (own?.within) return rewritten(text, own.within, entryText("variants", variants));
  const { node: root } = rootOf(text);
  return isMap(root) ? inserted(text, root, entryText("variants", variants)) : text;
}

/**
 * The project with a variant in which to edit a clause: the first variant again, with the clause written out. So the
 * report compares the two. `line` is the clause's last.
 */
export function withClauseVariant(
  project: Project,
  { name, text: statements }: Clause,
): { project: Project; line: number } {
  const title = `changed ${name}`;
  let text = withBlockOfVariants(project);
  const variants = childOf(rootOf(text), "variants");
  if (isMap(variants?.node) && !childOf(variants, title)) {
    const first = resolved(childrenOf(variants)[0][1].node);
    const variant = copyOf(first);
    const change = copyOf(isMap(first) && first.get("change"));
    change.set(name, Object.assign(new Scalar(`${statements}\n`), { type: Scalar.BLOCK_LITERAL }));
    variant.delete(`change.${name}`);
    variant.set("change", change);
    text = inserted(text, variants.node, entryText(title, variant));
  }
  const [{ node }] = spotsOf(rootOf(text), ["variants", title, "change", name]);
  const line = text.slice(0, node?.range[1]).trimEnd().split("\n").length;
  return { project: text === project.files[project.main] ? project : withText(project, project.main, text), line };
}
