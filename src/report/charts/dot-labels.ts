import { INK, wrap } from "./frame.ts";
import { textWidth } from "./text-width.ts";

/** In pixels. */
const [LINE_HEIGHT, DOT_RADIUS, LABEL_SIZE] = [14, 9, 12];

/** A dot's place in pixels, from the top left of the plot. */
export interface Dot {
  name: string;
  x: number;
  y: number;
}

type Box = [left: number, top: number, right: number, bottom: number];

const overlap = (a: Box, b: Box) => a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];

/** Each name beside its dot, clear of the other dots and names. Dots that coincide share a label. One with no room has none. */
export function dotLabels(dots: readonly Dot[], width: number, height: number) {
  const coincide = (a: Dot, b: Dot) => Math.hypot(a.x - b.x, a.y - b.y) < DOT_RADIUS;
  const leaders = dots.map((dot) => dots.find((other) => coincide(dot, other)));
  const taken = dots.map(
    ({ x, y }): Box => [x - DOT_RADIUS + 1, y - DOT_RADIUS + 1, x + DOT_RADIUS - 1, y + DOT_RADIUS - 1],
  );
  return dots.flatMap((dot) => {
    const lines = dots
      .filter((_, index) => leaders[index] === dot)
      .flatMap(({ name }) => wrap(name, Math.max(110, width / 3)));
    const [wide, tall] = [Math.max(...lines.map((line) => textWidth(line, LABEL_SIZE))), lines.length * LINE_HEIGHT];
    const [right, left, centre] = [dot.x + DOT_RADIUS + 2, dot.x - DOT_RADIUS - 2 - wide, dot.x - wide / 2];
    const [level, above, below] = [dot.y - tall / 2, dot.y - DOT_RADIUS - tall, dot.y + DOT_RADIUS];
    const corners = [
      [right, level],
      [left, level],
      ...[centre, right, left].flatMap((x) => [
        [x, above],
        [x, below],
      ]),
    ];
    const box = corners
      .map(([x, y]): Box => [x, y, x + wide, y + tall])
      .find(
        (one) =>
          one[0] >= 0 &&
          one[1] >= 0 &&
          one[2] <= width &&
          one[3] <= height &&
          !taken.some((other) => overlap(one, other)),
      );
    if (!box || lines.length === 0) return [];
    taken.push(box);
    return [{ lines, x: Math.round(box[0] + wide / 2), y: Math.round(box[1]) }];
  });
}

/** The layer that draws them. */
export const dotLabelLayer = (values: ReturnType<typeof dotLabels>) => ({
  data: { values },
  mark: {
    type: "text",
    baseline: "top",
    fontSize: LABEL_SIZE,
    lineHeight: LINE_HEIGHT,
    color: INK,
    x: { expr: "datum.x" },
    y: { expr: "datum.y" },
  },
  encoding: { text: { field: "lines" } },
});
