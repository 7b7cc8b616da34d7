import * as z from "zod";
import type { System, Wording } from "../../engine/model/system.ts";

interface Common {
  /** The schema inside any defaults and options. */
  schema: z.ZodType;
  description?: string;
  /** What reports call it in the middle of a sentence. */
  label?: Wording;
  /** As printed after its value. */
  unit?: Wording;
  /** It is a modifier, written +2. */
  signed?: boolean;
  required: boolean;
  nullable: boolean;
  default?: unknown;
  example?: unknown;
  /** "dice" for dice notation, "die" for a number of sides. */
  format?: string;
  /** Whether a number is in percent, so that 57% is 57. Undefined where its rule does not say. */
  percent?: boolean;
  /** It, or something in it, has a `.transform()`. The shape describes what goes in. */
  transforms: boolean;
  /** How far `sensitivity` moves it, where the usual step would not do. */
  notch?: number;
  /** It chooses between readings of an unclear text. */
  reading?: boolean;
  /** It says what is simulated, not how well that goes, so analyses leave it alone. */
  identity?: boolean;
  /** "price" for the setting whose break-even value is looked for. */
  role?: string;
}

type Kind =
  | { kind: "number"; integer: boolean; min?: number; max?: number; step?: number }
  | { kind: "boolean" }
  | { kind: "text" }
  | { kind: "any" }
  | { kind: "choice"; values: unknown[] }
  | {
      kind: "object";
      fields: Map<string, Shape>;
      /** For a union of objects. `fields` then has those of them all. */
      branches?: ShapeOf<"object">[];
    }
  | { kind: "list"; item: Shape }
  | { kind: "map"; item: Shape; ordered: boolean }
  | { kind: "union"; options: Shape[] };

/** A setting's declaration in the form that reading, starter files, docs and controls all work from. */
export type Shape = Common & Kind;

export type ShapeOf<K extends Kind["kind"]> = Common & Extract<Kind, { kind: K }>;

const WRAPPERS = ["optional", "nullable", "default", "prefault", "readonly", "nonoptional", "catch", "pipe"];

/** Objects in a union become one, so that a path or a key is looked up in one place. */
function unionOf(options: Shape[]): Kind {
  const objects = options.filter((option) => option.kind === "object");
  if (objects.length < 2) return { kind: "union", options };
  const branches = objects.flatMap((object) => object.branches ?? [object]);
  const fields = new Map<string, Shape>();
  for (const key of new Set(branches.flatMap((branch) => [...branch.fields.keys()]))) {
    const each = branches.flatMap((branch) => branch.fields.get(key) ?? []);
    const any = each.length > 1 ? z.union(each.map(({ schema }) => schema)) : undefined;
    const choices = each.filter((field) => field.kind === "choice");
    const values = [...new Set(choices.flatMap((choice) => choice.values))];
    const kind: Kind | undefined = any && (choices.length === each.length ? { kind: "choice", values } : unionOf(each));
    const required = each.length === branches.length && each.every((field) => field.required);
    fields.set(key, { ...each[0], ...kind, schema: any ?? each[0].schema, required });
  }
  const merged: Kind = { kind: "object", fields, branches };
  const others = options.filter((option) => option.kind !== "object");
  return others.length === 0 ? merged : { kind: "union", options: [{ ...objects[0], ...merged }, ...others] };
}

function partsOf(kind: Kind): Shape[] {
  if (kind.kind === "object") return kind.branches ?? [...kind.fields.values()];
  return kind.kind === "union" ? kind.options : "item" in kind ? [kind.item] : [];
}

function kindOf(schema: z.ZodType): Kind {
  switch (schema.type) {
    case "number": {
      const { format, minValue, maxValue } = schema as z.ZodNumber;
      const bound = (value: number | null) =>
        value !== null && Math.abs(value) < Number.MAX_SAFE_INTEGER ? value : undefined;
      const step = z.toJSONSchema(schema, { unrepresentable: "any" }).multipleOf;
      return {
        kind: "number",
        integer: (format?.includes("int") || step !== undefined) && Number.isInteger(step ?? 1),
        min: bound(minValue),
        max: bound(maxValue),
        step,
      };
    }
    case "boolean":
      return { kind: "boolean" };
    case "string":
      return { kind: "text" };
    case "enum":
      return { kind: "choice", values: (schema as z.ZodEnum).options };
    case "literal":
      return { kind: "choice", values: [...(schema as z.ZodLiteral).values] };
    case "object":
      return {
        kind: "object",
        fields: new Map(Object.entries((schema as z.ZodObject).shape).map(([key, field]) => [key, shapeOf(field)])),
      };
    case "array":
      return { kind: "list", item: shapeOf((schema as z.ZodArray<z.ZodType>).element) };
    case "map":
    case "record":
      return {
        kind: "map",
        item: shapeOf((schema as z.ZodMap<z.ZodType, z.ZodType>).valueType),
        ordered: schema.type === "map",
      };
    case "union":
      return unionOf((schema as z.ZodUnion<z.ZodType[]>).options.map(shapeOf));
    default:
      return { kind: "any" };
  }
}

const shapes = new WeakMap<z.ZodType, Shape>();

export function shapeOf(outer: z.ZodType): Shape {
  const known = shapes.get(outer);
  if (known) return known;
  let schema = outer;
  let meta = { ...outer.meta() };
  const wrappers: string[] = [];
  /** The part that says what leaving it out means, before any transform. */
  let input = outer;
  while (WRAPPERS.includes(schema.type)) {
    wrappers.push(schema.type);
    schema =
      schema.type === "pipe" ? (schema as z.ZodPipe<z.ZodType>).in : (schema as z.ZodOptional<z.ZodType>).unwrap();
    if (wrappers.at(-1) === "pipe") input = schema;
    meta = { ...schema.meta(), ...meta };
  }
  const omitted = outer.safeParse(undefined);
  const kind = kindOf(schema);
  const inside = partsOf(kind).some((part) => part.transforms);
  // A default that is given after a transform is of the kind that comes out, and says nothing of what may go in.
  const hidesDefault =
    inside ||
    schema.type === "transform" ||
    wrappers.slice(0, wrappers.lastIndexOf("pipe") + 1).some((type) => /^(default|prefault|catch)$/.test(type));
  const shape: Shape = {
    ...kind,
    transforms: inside || wrappers.includes("pipe"),
    percent: (meta.percent as boolean | undefined) ?? (meta.unit === "%" || undefined),
    schema,
    description: meta.description,
    label: meta.label as Wording | undefined,
    unit: meta.unit as Wording | undefined,
    signed: meta.signed === true,
    required: !omitted.success,
    nullable: wrappers.includes("nullable"),
    default: hidesDefault ? undefined : (input === outer ? omitted : input.safeParse(undefined)).data,
    example: (meta.examples as unknown[] | undefined)?.[0],
    format: meta.format as string | undefined,
    notch: meta.notch as number | undefined,
    reading: meta.reading === true,
    identity: meta.identity === true,
    role: meta.role as string | undefined,
  };
  shapes.set(outer, shape);
  return shape;
}

/** The shape itself or, for a union, its first option of that kind. */
export function asKind<K extends Kind["kind"]>(shape: Shape, kind: K): ShapeOf<K> | undefined {
  return (shape.kind === "union" ? shape.options : [shape]).find(
    (option): option is ShapeOf<K> => option.kind === kind,
  );
}

/** The declared fields of an object, or of a union that has one. Anything else has none. */
export const fieldsIn = (shape: Shape): [string, Shape][] => [...(asKind(shape, "object")?.fields ?? [])];

const settingShapes = new WeakMap<System, Shape>();

/** `setup` and `rules` as the fields of one object. */
export function settingsShape(system: System): Shape {
  let shape = settingShapes.get(system);
  if (!shape) {
    const setup = shapeOf(system.setup);
    const rules: Shape = system.rules ? shapeOf(system.rules) : { ...setup, kind: "object", fields: new Map() };
    const section = (part: Shape): Shape => ({ ...part, required: true });
    shape = {
      ...section(setup),
      transforms: setup.transforms || rules.transforms,
      kind: "object",
      fields: new Map([
        ["setup", section(setup)],
        ["rules", section(rules)],
      ]),
    };
    settingShapes.set(system, shape);
  }
  return shape;
}
