import type * as z from "zod";
import type { System } from "../../engine/model/system.ts";
import { changeKeys } from "../change/change.ts";
import { playKeys } from "../play/keys.ts";
import { type Shape, type ShapeOf, settingsShape, shapeOf } from "../schema/shape.ts";

const section = (keys: z.ZodType): Shape => ({ ...shapeOf(keys), required: keys.type === "object" });

const shapes = new WeakMap<System, Shape>();

/** All that a layer can give besides `vars`: the system's settings, and the sections that every system has. */
export function layerShape(system: System): Shape {
  let shape = shapes.get(system);
  if (!shape) {
    const settings = settingsShape(system) as ShapeOf<"object">;
    const sections = Object.entries({ change: section(changeKeys(system)), play: section(playKeys) });
    shape = { ...settings, fields: new Map([...settings.fields, ...sections]) };
    shapes.set(system, shape);
  }
  return shape;
}
