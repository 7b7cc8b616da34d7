import { render } from "preact";
import type { PageData } from "./protocol.ts";
import { Studio } from "./studio/studio.tsx";
import { embedded } from "./ui/embedded.ts";
import { AnalysisReport, RunReport } from "./ui/reports.tsx";

function App({ data }: { data: PageData }) {
  if (data.kind === "studio") return <Studio {...data} start={embedded("project") ?? undefined} />;
  return data.kind === "run" ? <RunReport {...data} /> : <AnalysisReport {...data} />;
}

const page = document.getElementById("page") as HTMLElement;
page.replaceChildren();
render(<App data={embedded("data")} />, page);
