import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { View } from "vega";
import type { Chart } from "../../report/article.ts";
import { viewOf } from "../../report/charts/view.ts";
import { TableView } from "../../report/page/table-view.tsx";
import { CsvButton, download } from "./downloads.tsx";
import { TooltipView } from "./tooltip-view.tsx";
import { type Tip, tipAt } from "./tooltips.ts";

/** In milliseconds, so that the first chart shows at once, and one that nobody sees is not drawn for a passing result. */
const WAITS = { inView: 80, outOfView: 600 };

/** A chart with tooltips and downloads. */
export function LiveChart({ chart, place }: { chart: Chart; place: number }) {
  const holder = useRef<HTMLDivElement>(null);
  const view = useRef<View | undefined>(undefined);
  const [open, setOpen] = useState(false);
  const [tip, setTip] = useState<Tip>();
  // A new result often has some of the last one's charts, which need no drawing.
  const specText = useMemo(() => JSON.stringify(chart.spec), [chart]);

  useLayoutEffect(() => {
    let wanted = true;
    const draw = async () => {
      const container = document.createElement("div");
      const next = await viewOf(chart.spec, { renderer: "svg", container, tooltip: () => {} }).runAsync();
      if (!wanted) return void next.finalize();
      container.querySelector("svg")?.style.removeProperty("background-color");
      holder.current?.replaceChildren(container);
      view.current?.finalize();
      view.current = next;
      setTip(undefined);
    };
    const { top = 0, bottom = 0 } = holder.current?.getBoundingClientRect() ?? {};
    const wait = top < innerHeight && bottom >= 0 ? WAITS.inView : WAITS.outOfView;
    const timer = setTimeout(draw, place === 0 ? 0 : wait + 20 * place);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [specText]);

  // A finger never leaves the chart as a mouse does.
  useLayoutEffect(() => {
    const close = ({ target }: PointerEvent) => holder.current?.contains(target as Node) || setTip(undefined);
    addEventListener("pointerdown", close);
    return () => removeEventListener("pointerdown", close);
  }, []);

  const save = (kind: "svg" | "png") => async () =>
    view.current && download(`${chart.id}.${kind}`, await view.current.toImageURL(kind, kind === "png" ? 2 : 1));
  const point = (event: PointerEvent) => {
    const svg = holder.current?.querySelector("svg");
    setTip(view.current && svg ? tipAt(view.current, svg, event) : undefined);
  };
  return (
    <figure>
      <div
        class="chart"
        role="img"
        aria-label={chart.spec.description}
        ref={holder}
        onPointerDown={point}
        onPointerMove={point}
        onPointerLeave={({ pointerType }) => pointerType === "mouse" && setTip(undefined)}
        onPointerCancel={() => setTip(undefined)}
      />
      {tip && <TooltipView {...tip} />}
      <div class="tools">
        <button type="button" onClick={save("svg")}>
          SVG
        </button>
        <button type="button" onClick={save("png")}>
          PNG
        </button>
        <CsvButton table={chart.table} name={chart.id} />
      </div>
      <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>The numbers behind this chart</summary>
        {open && <TableView table={chart.table} most={2000} />}
      </details>
    </figure>
  );
}
