import * as vega from "vega";
import { compile, type TopLevelSpec } from "vega-lite";
import { textWidth } from "./text-width.ts";

interface TextItem {
  fontSize?: number;
  fontWeight?: string | number;
}

/** Vega's typings leave this out. */
const { textMetrics } = vega as unknown as { textMetrics: { width(item: TextItem, text: unknown): number } };

export const viewOf = (
  spec: TopLevelSpec,
  options: vega.ViewOptions & { logger?: vega.LoggerInterface } = { renderer: "none" },
): vega.View => new vega.View(vega.parse(compile(spec, { logger: options.logger }).spec), options);

/** A chart as a standalone SVG file, drawn without a browser. */
export async function svgOf(spec: TopLevelSpec, logger?: vega.LoggerInterface): Promise<string> {
  textMetrics.width = ({ fontSize = 11, fontWeight }, text) =>
    textWidth(String(text ?? "").trim(), fontSize, fontWeight === "bold");
  vega.resetSVGDefIds();
  const view = viewOf(spec, { renderer: "none", logger });
  return view.toSVG().finally(() => view.finalize());
}
