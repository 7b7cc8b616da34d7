// A plain object sorts keys that are numbers, but names that users choose keep the order in which they were written.

/** Stands in for an object whose keys would be sorted. `orderedJson` writes it in its own order. */
class OrderedObject extends Map<string, unknown> {
  toJSON() {
    return Object.fromEntries(this);
  }
}

export const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

/** The entries of a map or an object that have a value. */
export const pairsIn = (value: object): [string, unknown][] =>
  (value instanceof Map ? [...value] : Object.entries(value)).flatMap(([key, item]) =>
    item === undefined ? [] : [[String(key), item]],
  );

/** Settings as JSON can hold them. */
export function plainData(value: unknown): unknown {
  if (!isObject(value)) return value;
  if (Array.isArray(value)) return value.map(plainData);
  const pairs = pairsIn(value).map(([key, item]) => [key, plainData(item)] as const);
  const object = Object.fromEntries(pairs);
  return Object.keys(object).every((key, index) => key === pairs[index][0]) ? object : new OrderedObject(pairs);
}

const holdsMap = (value: unknown): value is object =>
  isObject(value) && (value instanceof Map || Object.values(value).some(holdsMap));

export function orderedJson(value: unknown): string {
  if (!holdsMap(value)) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(orderedJson)}]`;
  return `{${pairsIn(value).map(([key, item]) => `${JSON.stringify(key)}:${orderedJson(item)}`)}}`;
}
