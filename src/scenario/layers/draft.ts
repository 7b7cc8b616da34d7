import { LIMITS } from "../../limits.ts";
import type { Place } from "../../place.ts";
import { BUILT_IN } from "../../systems/index.ts";
import { matching, quoted } from "../../words.ts";
import { type Problems, refuse, unknownName } from "../problems.ts";
import type { SystemSource } from "../rulebook.ts";
import { envelope } from "../schema/envelope.ts";
import { shapeOf } from "../schema/shape.ts";
import {
  child,
  type Entry,
  entriesOf,
  isEmpty,
  isNull,
  type Mapping,
  mapping,
  type Node,
  type Scalar,
} from "../syntax/node.ts";
import { parsePath } from "../syntax/paths.ts";
import { refuseOutdented } from "../text-system/misplaced.ts";
import { withGate } from "./gate-keys.ts";
import { overlay } from "./overlay.ts";
import { refuseTwins } from "./twins.ts";

export interface VariantDraft {
  name: string;
  /** Its own system, if it names one. It then starts from that system's defaults. */
  system?: SystemSource;
  layers: Mapping[];
}

/** A scenario with everything that it extends gathered in, but nothing yet checked against a system. */
export interface Draft {
  system?: SystemSource;
  /** Maps of `setup`, `rules`, `vars` and paths into them, lowest first. */
  layers: Mapping[];
  variants: VariantDraft[];
  /** The other keys. */
  rest: Mapping;
}

/** How a scenario reaches the files that it names. */
export interface FileSource {
  /** The name of the file that `from` calls `path`. */
  resolve(path: string, from: string): string;
  read(file: string, at: Place): Node;
}

const SECTIONS = ["setup", "rules", "vars", "change", "play"];

export const isModulePath = (text: string): boolean => /\.[cm]?[jt]s$/i.test(text);

export const isTextPath = (text: string): boolean => /\.ya?ml$/i.test(text);

/** The map in a file that holds a system as text. */
export const systemIn = (root: Node): Mapping =>
  root.kind === "map" ? root : refuse(root.at, "", "a system's file holds a map, with `step` and `done` or `steps`.");

const isLayerEntry = ({ key }: Entry) => matching(parsePath(key)?.[0] ?? key, SECTIONS) !== undefined;

/** The entries of a map that may also be left empty. */
export function sectionEntries(node: Node | undefined, path: string, example: string, problems: Problems): Entry[] {
  if (node && node.kind !== "map" && !isNull(node) && !(node.kind === "list" && node.items.length === 0))
    problems.add(node.at, path, `it must be a map, such as ${example}.`);
  return entriesOf(node);
}

class Gatherer {
  private readonly gathered = new Map<string, Draft>();

  constructor(
    private readonly files: FileSource,
    private readonly problems: Problems,
  ) {}

  private text(node: Node | undefined, key: string): Scalar | undefined {
    if (!node || isNull(node)) return undefined;
    return node.kind === "scalar" ? node : refuse(node.at, key, `it must be one name or path, not a ${node.kind}.`);
  }

  private system(node: Node | undefined, file: string): SystemSource | undefined {
    if (node?.kind === "map") return node;
    const given = this.text(node, "system");
    if (!given) return undefined;
    if (isTextPath(given.text)) return systemIn(this.files.read(this.files.resolve(given.text, file), given.at));
    if (isModulePath(given.text)) return this.files.resolve(given.text, file);
    const names = [...BUILT_IN.keys()];
    return (
      matching(given.text, names) ??
      refuse(
        given.at,
        "system",
        unknownName(
          "system",
          given.text,
          names,
          " Or write your own rule as a map, or give the path of a .yaml, .ts or .js rule.",
        ),
      )
    );
  }

  private extended(node: Node | undefined, chain: string[]): Draft | undefined {
    const given = this.text(node, "extends");
    if (!given) return undefined;
    const file = this.files.resolve(given.text, chain[chain.length - 1]);
    if (chain.includes(file))
      refuse(given.at, "extends", `the files extend each other in a circle: ${[...chain, file].join(" → ")}.`);
    if (chain.length > LIMITS.extendsDepth)
      refuse(given.at, "extends", `it passes the limit of ${LIMITS.extendsDepth} files deep.`);
    const draft = this.gathered.get(file) ?? this.file(this.files.read(file, given.at), [...chain, file]);
    this.gathered.set(file, draft);
    return draft;
  }

  private layer(entries: Entry[], at: Place): Mapping {
    const layer = mapping(entries.filter(isLayerEntry), at);
    refuseTwins(layer.entries, this.problems);
    return layer;
  }

  private variant({ key: name, value }: Entry, chain: string[]): VariantDraft {
    const entries = sectionEntries(value, `variants.${name}`, "{ setup.teacher: true }", this.problems);
    const own = (word: string) => entries.find(({ key }) => matching(key, [word]))?.value;
    for (const entry of entries)
      if (!isLayerEntry(entry) && !matching(entry.key, ["system", "extends"]))
        this.problems.add(
          entry.at,
          `variants.${name}`,
          unknownName(
            "key",
            entry.key,
            [...SECTIONS, "system", "extends"],
            " A setting's path starts with setup. or rules.",
          ),
        );
    const parent = this.extended(own("extends"), chain);
    return {
      name,
      system: this.system(own("system"), chain[chain.length - 1]) ?? parent?.system,
      layers: [...(parent?.layers ?? []), this.layer(entries, value.at)],
    };
  }

  /** `chain` is the files that led here, this one last. */
  file(root: Node, chain: string[]): Draft {
    if (root.kind !== "map")
      refuse(
        root.at,
        "",
        `${isEmpty(root) ? "the file is empty" : `this is ${root.kind === "list" ? "a list" : quoted(root.text)}, not a map of keys`}. A scenario starts like \`system: step-die\`.`,
      );
    refuseOutdented(root);
    const { problems } = this;
    const shape = shapeOf(envelope);
    const others = mapping(
      root.entries.filter((entry) => !isLayerEntry(entry)),
      root.at,
    );
    const given = (word: string) => others.entries.find(({ key }) => matching(key, [word]))?.value;
    const parent = this.extended(given("extends"), chain);
    const rest = overlay(parent?.rest, withGate(others, parent?.rest, problems), shape, [], { problems }) as Mapping;
    const variants =
      given("variants") &&
      sectionEntries(child(rest, "variants"), "variants", "{ solo: {}, taught: { setup.teacher: true } }", problems);
    return {
      system: this.system(given("system"), chain[chain.length - 1]) ?? parent?.system,
      layers: [...(parent?.layers ?? []), this.layer(root.entries, root.at)],
      variants: variants?.map((entry) => this.variant(entry, chain)) ?? parent?.variants ?? [],
      rest: mapping(
        rest.entries.filter(({ key }) => !["system", "extends", "variants", "$schema"].includes(key)),
        root.at,
      ),
    };
  }
}

export const gatherDraft = (root: Node, file: string, files: FileSource, problems: Problems): Draft =>
  new Gatherer(files, problems).file(root, [file]);
