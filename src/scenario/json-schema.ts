import { plainData } from "../json.ts";
import { BUILT_IN } from "../systems/index.ts";
import { layerShape } from "./layers/layer-shape.ts";
import { envelope } from "./schema/envelope.ts";
import { fieldsIn, type Shape, shapeOf } from "./schema/shape.ts";
import { systemKeys } from "./text-system/keys.ts";

type Json = Record<string, unknown>;

const VARIABLE = { type: "string", pattern: "\\$" };
const NUMBER_AS_TYPED = { type: "string", pattern: "^(\\$|[dD]?[+-]?[0-9_.]+([eE][+-]?[0-9]+)?[%kKM]?$|none$)" };

/** Nothing is required, because a file that this one extends may give it. */
function kinds(shape: Shape): Json[] {
  switch (shape.kind) {
    case "number":
      return [{ type: shape.integer ? "integer" : "number", minimum: shape.min, maximum: shape.max }, NUMBER_AS_TYPED];
    case "boolean":
      return [{ type: "boolean" }, { enum: ["yes", "no"] }];
    case "text":
      return [{ type: ["string", "number"] }];
    case "choice":
      return [{ enum: shape.values }];
    case "object": {
      const properties = Object.fromEntries([...shape.fields].map(([key, field]) => [key, schemaOf(field)]));
      return [
        { type: "object", properties, patternProperties: { "\\.": true, "^<<$": true }, additionalProperties: false },
        { type: "boolean" },
      ];
    }
    case "list":
      return [
        { type: "array", items: schemaOf(shape.item) },
        ...(shape.item.kind === "object" ? [] : [{ type: "string" }]),
      ];
    case "map":
      return [{ type: "object", additionalProperties: schemaOf(shape.item) }];
    case "union":
      return shape.options.flatMap(kinds);
    default:
      return [{}];
  }
}

function schemaOf(shape: Shape): Json {
  return {
    description: shape.description,
    default: plainData(shape.default),
    anyOf: [...kinds(shape), VARIABLE, { type: "null" }],
  };
}

/** A JSON Schema for scenario files, so that editors can complete and check them. */
export function scenarioSchema(): Json {
  const [file] = kinds(shapeOf(envelope)) as [{ properties: Record<string, Json> }];
  const bySystem = [...BUILT_IN].map(([name, system]) => {
    const sections = fieldsIn(layerShape(system));
    const properties = Object.fromEntries(sections.map(([key, shape]) => [key, schemaOf(shape)]));
    // biome-ignore lint/suspicious/noThenProperty: JSON Schema's own keyword
    return { if: { properties: { system: { const: name } }, required: ["system"] }, then: { properties } };
  });
  const { system, variants, expect } = file.properties;
  const [{ items: target }] = expect.anyOf as [{ items: { anyOf: Json[] } }];
  target.anyOf.push({ const: "inherited" });
  const [text] = kinds(shapeOf(systemKeys));
  system.anyOf = [{ enum: [...BUILT_IN.keys()] }, { type: "string", pattern: "\\.([cm]?[jt]s|ya?ml)$" }, text];
  const variant = {
    type: ["object", "null"],
    properties: {
      system,
      extends: file.properties.extends,
      vars: true,
      setup: true,
      rules: true,
      change: true,
      play: true,
    },
    patternProperties: { "^(setup|rules|vars|change|play)\\.|^<<$": true },
    additionalProperties: false,
  };
  variants.anyOf = [{ type: ["object", "null"], additionalProperties: variant }];
  return { $schema: "http://json-schema.org/draft-07/schema#", title: "Whetstone scenario", ...file, allOf: bySystem };
}
