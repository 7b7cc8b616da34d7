import { render } from "preact";
import type { PageData } from "./protocol.ts";
import { Studio } from "./studio/studio.tsx";
import { embedded } from "./ui/embedded.ts";
import { AnalysisReport, RunReport } from "./ui/reports.tsx";

function App({ data }: { data: PageData }) {
  if (data.kind === "studio") return <Studio {...data} start={embedded("project") ?? undefined} />;
  return data.kind === "run" ? <RunReport {...data} /> : <AnalysisReport {...data} />;
}

/** Vega and the engine both make code as they run, which a web site's policy may forbid. */
function mayMakeCode(): boolean {
  try {
    return new Function("return true")();
  } catch {
    return false;
  }
}

function Forbidden({ kind }: PageData) {
  const loss = { studio: "the studio cannot start", run: "it has no controls", analysis: "its chart has no tooltips" };
  return (
    <p id="forbidden" role="note">
      This web site does not let the page run its own calculations, so {loss[kind]}. Download the page and open it from
      your computer, or ask the site's owner to allow <code>'unsafe-eval'</code>.
    </p>
  );
}

const page = document.getElementById("page") as HTMLElement;
const data = embedded<PageData>("data");
if (mayMakeCode()) {
  page.replaceChildren();
  render(<App data={data} />, page);
} else {
  const note = document.createElement("div");
  page.prepend(note);
  render(<Forbidden {...data} />, note);
}
